from reqcore.extract.references import references
from reqcore.model.documents import Document, Statement


def test_a_standard_whose_number_broke_at_a_hyphen_is_named_whole():
    document = Document("scope.pdf", "ab", (Statement("Submit a plan to EM 385-1- 1."),))
    assert [it.value for it in references(document, [0])] == ["EM 385-1-1"]

"""Active learning on a bid. A question is answered by confirming or rejecting its reference."""

from reqcore.model.documents import cite
from reqcore.model.review import Hit
from reqcore.usecases.desk import Desk, live_documents, load, refuse_locked
from reqcore.usecases.learning_examples import answers, scored, scored_examples
from reqcore.usecases.statement_refs import statement_ref


def ask(desk: Desk, bid: str = "", limit: int = 5) -> list[Hit]:
    """The statements in most doubt, given every answer that the channel has given so far."""
    import numpy as np

    from reqcore.extract.classifier import model_name
    from reqcore.extract.classifier.adaptation import adjust
    from reqcore.learn.feedback import adapt, choose
    from reqcore.learn.scored import ScoredStatements

    record = load(desk, bid)
    analysis, in_force = record.analysis, live_documents(desk, record)
    refuse_locked(analysis.bid)
    if not in_force:
        return []
    pool = ScoredStatements.join([scored(desk, analysis.bid.id, document) for document in in_force])
    places = [(document, at) for document in in_force for at in range(len(document.statements))]
    chances, given = pool.duty, answers(desk)
    if given:
        # This adaptation only orders the questions, so it needs no check and is not kept.
        said = np.array([answer.is_duty for answer in given])
        chances = adjust(
            adapt(model_name(), scored_examples(desk, given), said), pool.statements, pool
        )
    settled = {(answer.hash, answer.index) for answer in given if answer.bid == analysis.bid.id}
    settled |= {
        finding.citation.statement
        for instruction in analysis.amendments
        if instruction.applied
        for finding in instruction.duties
    }
    closed = {row for row, (document, at) in enumerate(places) if (document.hash, at) in settled}
    rows = {it.citation: row.id for row in analysis.deliverables for it in row.findings}
    questions = []
    for row in choose(pool.statements, chances, closed, limit):
        citation, statement = cite(*places[row]), pool.statements[row]
        stem = "".join((statement.stems or statement.headings)[-1:])
        questions.append(Hit(statement_ref(citation), citation, rows.get(citation, ""), stem))
    return questions

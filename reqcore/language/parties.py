"""What contracts call their parties, as regular expressions in lower case."""

# The party that pays, by its role and by the kinds of body that let contracts.
OWNER = r"(?:owner|employer|government|authority|purchaser|client)"
PUBLIC_BODY = r"(?:city|department|procuring entity)"
# Names that stand for the owner only where a contract treats them as a party.
POSSIBLE_OWNER = (
    r"(?:customer|buyer|agency|county|town|district|ministry|province|state|university"
    r"|corporation|board|entity)"
)
# Those who act for the owner: its designers, and the officers who sign for it.
DESIGNER = r"(?:architect|engineer|consultant)"
OFFICER = r"(?:contracting officer|engineer-in-charge)"
WORKER = r"(?:contractor|provider|supplier|vendor|operator|builder|developer)"
BIDDERS = ("bidder", "tenderer", "proponent", "offeror")
BIDDER = rf"(?:{'|'.join(BIDDERS)})"

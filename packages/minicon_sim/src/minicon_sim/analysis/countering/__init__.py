"""`counter`: the best answers to a lineup or a field."""

"""Constrain: from a query and the facts to the regions that a walk must stay in."""

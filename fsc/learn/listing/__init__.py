"""List a wording whole, with a query tree that gives the answers of all its examples."""

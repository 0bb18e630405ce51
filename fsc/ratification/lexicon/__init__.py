"""The lexicon: what each span of a prompt may mean, from the data, general English and the pack."""

-- A case has a key that is not read, and may be meant as its expectation. Rename it, to note if it is not.
-- severity: strict
SELECT case_id, prompt, ignored_keys FROM this_cases WHERE len(ignored_keys) > 0 ORDER BY position

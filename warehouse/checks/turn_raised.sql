-- A turn that ended in an error.
-- severity: error
SELECT case_id, leg, error FROM this_turns WHERE error IS NOT NULL ORDER BY case_id, leg

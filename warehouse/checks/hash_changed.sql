-- A hash that differs from the baseline's while facts, pack, turns and their reading do not.
-- severity: error
SELECT case_id, leg, before, now FROM changed_hashes WHERE NOT is_reread ORDER BY case_id, leg

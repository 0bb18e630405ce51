-- A question is read otherwise than in the baseline, as after an upgrade.
-- severity: warning
SELECT DISTINCT ON (case_id) case_id, prompt, read_before AS before, read_now AS now
FROM changed_hashes
WHERE is_reread
ORDER BY case_id, leg != 'constrained', leg

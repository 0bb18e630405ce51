-- A hash that differs from the baseline's while facts, pack and turns do not.
-- severity: error
SELECT case_id, leg, baseline_turns.trace_hash AS before, this_turns.trace_hash AS now
FROM this_turns
JOIN baseline_turns USING (case_id, leg, prompt, prime_digest)
WHERE this_turns.trace_hash != baseline_turns.trace_hash
    AND EXISTS (FROM this_run JOIN baseline_run USING (facts_digest, pack_digest))
ORDER BY case_id, leg

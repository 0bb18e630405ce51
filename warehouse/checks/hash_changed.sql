-- A hash that differs from the baseline's while facts, pack and turns do not.
-- severity: error
SELECT case_id, leg, base.trace_hash AS before, this_turns.trace_hash AS now
FROM this_turns
JOIN (SELECT DISTINCT leg, prompt, prime_digest, trace_hash FROM baseline_turns) AS base
    USING (leg, prompt, prime_digest)
WHERE this_turns.trace_hash != base.trace_hash
    AND EXISTS (FROM this_run JOIN baseline_run USING (facts_digest, pack_digest))
ORDER BY case_id, leg

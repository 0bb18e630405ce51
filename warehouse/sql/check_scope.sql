-- What a check reads: the run under check, its baseline (no row if there is none), and their turns.
CREATE OR REPLACE TEMP VIEW this_run AS FROM runs WHERE run_id = getvariable('run_id');
CREATE OR REPLACE TEMP VIEW baseline_run AS FROM runs WHERE run_id = getvariable('baseline_id');
CREATE OR REPLACE TEMP VIEW this_turns AS FROM turns WHERE run_id = getvariable('run_id');
CREATE OR REPLACE TEMP VIEW baseline_turns AS FROM turns WHERE run_id = getvariable('baseline_id');
CREATE OR REPLACE TEMP VIEW this_cases AS
FROM case_turns WHERE run_id = getvariable('run_id') AND leg = 'constrained';

-- Turns whose hash is not the baseline's, though facts, pack and prompts are the same.
CREATE OR REPLACE TEMP VIEW changed_hashes AS
SELECT DISTINCT
    this.case_id, leg, prompt, base.trace_hash AS before, this.trace_hash AS now,
    (base.subject, base.path, nullif(base.refusal_reason, 'empty_region'))
        IS DISTINCT FROM (this.subject, this.path, nullif(this.refusal_reason, 'empty_region'))
    OR (SELECT format > 1 FROM baseline_run) IS TRUE
        AND (base.query, base.taught) IS DISTINCT FROM (this.query, this.taught) AS is_reread,
    coalesce(base.query, base.subject || ' ' || base.path, base.refusal_reason) AS read_before,
    coalesce(this.query, this.refusal_reason) AS read_now
FROM this_turns AS this
JOIN baseline_turns AS base USING (leg, prompt, prime_digest)
WHERE this.trace_hash != base.trace_hash
    AND EXISTS (FROM this_run JOIN baseline_run USING (facts_digest, pack_digest));

-- The lower end of a 99% interval for a median, from the order of the values alone.
-- Null for fewer than about ten values.
CREATE OR REPLACE TEMP MACRO median_lower_bound(x) AS
    list_sort(list(x) FILTER (x IS NOT NULL))[
        greatest(0, floor((count(x) - 2.576 * sqrt(count(x))) / 2))::BIGINT
    ];

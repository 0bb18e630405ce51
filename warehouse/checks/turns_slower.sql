-- Turns take over 5% longer than the same turns of the baseline, beyond noise.
-- Noise is the spread between cases, and the change in the time of some fixed work beside each.
-- severity: warning
SELECT
    median(this.turn_us) AS median_us,
    median(base.turn_us) AS baseline_median_us,
    median_lower_bound(this.turn_us / base.turn_us)
        / greatest(1, median(this.reference_us / base.reference_us)) AS at_least_times
FROM this_turns AS this
JOIN baseline_turns AS base USING (case_id, leg, prompt)
-- A turn that has a task to itself starts with cold caches, so only like is compared with like.
WHERE EXISTS (
    FROM this_run, baseline_run
    WHERE this_run.turns_per_task IS NOT DISTINCT FROM baseline_run.turns_per_task
)
HAVING at_least_times > 1.05

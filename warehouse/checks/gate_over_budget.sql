-- The gate adds more than 5% to a turn. Each turn is paired with itself less its gate.
-- It must also add over 5 µs, so that a busy machine does not trip this.
-- severity: error
SELECT
    median_lower_bound(gate_us) AS at_least_us,
    median_lower_bound(gate_us / greatest(turn_us - gate_us, 0.001)) AS at_least_share
FROM this_turns
WHERE gate_us IS NOT NULL
HAVING at_least_us > 5 AND at_least_share > 0.05

-- What a check reads: the run under check, its baseline (no row if there is none), and their turns.
CREATE OR REPLACE TEMP VIEW this_run AS FROM runs WHERE run_id = getvariable('run_id');
CREATE OR REPLACE TEMP VIEW baseline_run AS FROM runs WHERE run_id = getvariable('baseline_id');
CREATE OR REPLACE TEMP VIEW this_turns AS FROM turns WHERE run_id = getvariable('run_id');
CREATE OR REPLACE TEMP VIEW baseline_turns AS FROM turns WHERE run_id = getvariable('baseline_id');

-- The lower end of a 99% interval for a median, from the order of the values alone.
-- Null for fewer than about ten values.
CREATE OR REPLACE TEMP MACRO median_lower_bound(x) AS
    list_sort(list(x) FILTER (x IS NOT NULL))[
        greatest(0, floor((count(x) - 2.576 * sqrt(count(x))) / 2))::BIGINT
    ];

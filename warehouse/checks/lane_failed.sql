-- A lane whose overall_pass is false.
-- severity: error
WITH metrics AS (
    SELECT map(list(metric), list(round(value, 12))) AS of
    FROM lane_metrics WHERE run_id = getvariable('run_id')
),
counts AS (
    SELECT
        count(*) FILTER (NOT passed) AS failed,
        count(passed) AS scored,
        count(*) FILTER (NOT passed AND (is_control OR expect_refusal)) AS guards,
        count(*) FILTER (NOT is_scored AND NOT is_understood) AS unread,
        count(*) FILTER (len(ignored_keys) > 0) AS ignored,
        (SELECT count(error) FROM this_turns) AS raised
    FROM this_cases
)
SELECT lane, run_id, concat_ws(
    '; ',
    CASE WHEN failed > 0 AND (strict OR guards > 0 OR of['constrained_pass_rate'] < 0.8)
        THEN format('{} of {} scored cases failed', failed, scored) END,
    CASE WHEN strict IS NOT TRUE AND guards > 0
        THEN format('controls and refusals that failed: {}', guards) END,
    CASE WHEN strict AND unread > 0 THEN format('watched questions not understood: {}', unread) END,
    CASE WHEN strict AND ignored > 0 THEN format('cases with a key that is not read: {}', ignored) END,
    CASE WHEN strict IS NOT TRUE AND of['causality_gap'] <= 0.5
        THEN format('causality_gap is {:.2f}, not over 0.50', of['causality_gap']) END,
    CASE WHEN strict IS NOT TRUE AND of['region_only_gap'] <= 0.5
        THEN format('region_only_gap is {:.2f}, not over 0.50', of['region_only_gap']) END,
    CASE WHEN of['passthrough_on_scored'] = 1 THEN 'the gate did not judge a scored question' END,
    CASE WHEN raised > 0 THEN format('turns that ended in an error: {}', raised) END
) AS reason
FROM this_run, metrics, counts
WHERE of['overall_pass'] = 0

-- The rows of every version. A row holds from the step that added it until the next that names it.
CREATE OR REPLACE VIEW {kind}_rows AS
SELECT digest, {columns}
FROM {kind}_versions AS versions
JOIN (
    SELECT line, {columns}, 0 AS since, until
    FROM {kind}_lines
    LEFT JOIN (SELECT line, {key}, min(step) AS until FROM {kind}_changes GROUP BY line, {key})
        AS changed USING (line, {key})
    UNION ALL
    SELECT line, {columns}, step, lead(step) OVER (PARTITION BY line, {key} ORDER BY step)
    FROM {kind}_changes
    QUALIFY is_added
) AS spans ON spans.line = versions.line
WHERE since <= step AND (until IS NULL OR step < until);

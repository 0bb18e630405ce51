-- Made anew after every migration, so this file is always of the latest format.

CREATE OR REPLACE VIEW facts AS SELECT digest, head, relation, tail FROM fact_rows;

CREATE OR REPLACE VIEW fact_sets AS
SELECT own.digest, coalesce(own.declarations, same.declarations) AS declarations
FROM fact_declarations AS own
LEFT JOIN fact_declarations AS same ON same.digest = own.same_as;

CREATE OR REPLACE VIEW token_sets AS
SELECT digest, base_digest, names FROM listed_sets
UNION ALL
SELECT digest, NULL, list_sort(list(name)) FROM name_rows GROUP BY digest;

CREATE OR REPLACE VIEW case_turns AS
SELECT
    turns.*, cases.position, cases.kind, cases.is_scored, cases.query_text,
    cases.expected_answers, cases.expected_endpoint, cases.expect_refusal,
    cases.forbidden_token, cases.chain_tokens,
    coalesce(len(cases.expected_answers), 0) > 0 OR cases.expected_endpoint IS NOT NULL
        AS expects_answer,
    cases.is_scored AND NOT cases.baseline_must_fail AS is_control,
    expects_answer AND NOT is_control AS is_chain_dependent,
    coalesce(turns.refusal_reason, 'empty_region') = 'empty_region' AS is_understood
FROM turns
JOIN runs ON runs.run_id = turns.run_id
JOIN cases ON cases.digest = runs.cases_digest AND cases.case_id = turns.case_id;

CREATE OR REPLACE VIEW support AS
SELECT
    run_id, case_id, leg, step,
    CASE WHEN backward THEN destination ELSE source END AS head,
    relation,
    CASE WHEN backward THEN source ELSE destination END AS tail
FROM trace_steps
WHERE relation IS NOT NULL
UNION ALL
-- A walk of whole sets makes no moves by single facts.
SELECT run_id, case_id, leg, step::INTEGER, fact[1], fact[2], fact[3]
FROM (
    SELECT run_id, case_id, leg, unnest(range(len(facts))) AS step, unnest(facts) AS fact
    FROM (
        SELECT run_id, case_id, leg, flatten(map_values(grounds)) AS facts
        FROM turns WHERE hashed_query IS NOT NULL
    )
);

-- Format 1. A step is never edited once it is released; docs/warehouse.md says what each column holds.

CREATE TABLE schema_version (version INTEGER);

CREATE TABLE runs (
    run_id VARCHAR, lane VARCHAR, status VARCHAR, started_at TIMESTAMPTZ, finished_at TIMESTAMPTZ,
    legs VARCHAR[], case_count BIGINT, turns_per_task BIGINT,
    facts_digest VARCHAR, pack_digest VARCHAR, cases_digest VARCHAR,
    fsc_version VARCHAR, backend VARCHAR, python_version VARCHAR, error VARCHAR
);

CREATE TABLE turns (
    run_id VARCHAR, case_id VARCHAR, leg VARCHAR, prompt VARCHAR, prime_digest VARCHAR,
    subject VARCHAR, path VARCHAR, answers VARCHAR[], endpoints VARCHAR[], surface VARCHAR,
    refusal_reason VARCHAR, error VARCHAR,
    passed BOOLEAN, first_answer_hit BOOLEAN, chain_is_true BOOLEAN,
    ratification_outcome VARCHAR, region_was_unconstrained BOOLEAN, moves INTEGER,
    admissibility_trace_hash VARCHAR, trace_hash VARCHAR,
    turn_us DOUBLE, gate_us DOUBLE, reference_us DOUBLE
);

CREATE TABLE trace_steps (
    run_id VARCHAR, case_id VARCHAR, leg VARCHAR, step INTEGER,
    region_label VARCHAR, source VARCHAR, destination VARCHAR, verdict VARCHAR,
    depth INTEGER, relation VARCHAR, backward BOOLEAN,
    candidates_before INTEGER, candidates_after INTEGER, before_digest VARCHAR, after_digest VARCHAR
);

CREATE TABLE lane_metrics (run_id VARCHAR, metric VARCHAR, value DOUBLE);

-- Inputs and candidate sets: each is held once, by digest.
CREATE TABLE fact_sets (digest VARCHAR, declarations VARCHAR);
CREATE TABLE facts (digest VARCHAR, head VARCHAR, relation VARCHAR, tail VARCHAR);
CREATE TABLE packs (digest VARCHAR, text VARCHAR);
CREATE TABLE primes (digest VARCHAR, turns VARCHAR[]);
CREATE TABLE token_sets (digest VARCHAR, base_digest VARCHAR, names VARCHAR[]);
CREATE TABLE cases (
    digest VARCHAR, position INTEGER, case_id VARCHAR, kind VARCHAR, prompt VARCHAR,
    prime_digest VARCHAR, is_scored BOOLEAN, expected_answers VARCHAR[], expected_endpoint VARCHAR,
    expect_refusal BOOLEAN, forbidden_token VARCHAR, chain_tokens VARCHAR[],
    baseline_must_fail BOOLEAN
);

CREATE TABLE check_results (
    run_id VARCHAR, check_name VARCHAR, severity VARCHAR, baseline_run_id VARCHAR,
    row_count BIGINT, first_rows VARCHAR, checked_at TIMESTAMPTZ
);
CREATE TABLE accepted_runs (run_id VARCHAR, accepted_at TIMESTAMPTZ);

-- The loader's own record of what it has moved in.
CREATE TABLE loaded_batches (run_id VARCHAR, batch VARCHAR);

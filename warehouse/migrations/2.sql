-- Format 2: the query behind each turn, strict lanes, conversations, and inputs kept as differences.

ALTER TABLE runs ADD COLUMN format INTEGER;
ALTER TABLE runs ADD COLUMN strict BOOLEAN;
ALTER TABLE runs ADD COLUMN asked_by VARCHAR;

ALTER TABLE cases ADD COLUMN query_text VARCHAR;

ALTER TABLE turns ADD COLUMN query VARCHAR;
ALTER TABLE turns ADD COLUMN reading VARCHAR;
ALTER TABLE turns ADD COLUMN chains MAP(VARCHAR, VARCHAR[][]);
ALTER TABLE turns ADD COLUMN origins MAP(VARCHAR, VARCHAR[]);
ALTER TABLE turns ADD COLUMN grounds MAP(VARCHAR, VARCHAR[][]);
ALTER TABLE turns ADD COLUMN rows VARCHAR[][];
ALTER TABLE turns ADD COLUMN notes VARCHAR[];
ALTER TABLE turns ADD COLUMN suggestions STRUCT(reading VARCHAR, query VARCHAR)[];
ALTER TABLE turns ADD COLUMN number DOUBLE;
ALTER TABLE turns ADD COLUMN hashed_prompt VARCHAR;
ALTER TABLE turns ADD COLUMN hashed_query VARCHAR;
ALTER TABLE turns ADD COLUMN taught VARCHAR[][];
ALTER TABLE turns ADD COLUMN amendment VARCHAR[];
ALTER TABLE turns ADD COLUMN only_names VARCHAR[];
ALTER TABLE turns ADD COLUMN never_names VARCHAR[];
-- These two describe the case. They are here because a digest of cases does not cover them.
ALTER TABLE turns ADD COLUMN expects_nothing BOOLEAN;
ALTER TABLE turns ADD COLUMN ignored_keys VARCHAR[];

-- versions.py explains these. Each set of facts that format 1 stored becomes a line of its own.
ALTER TABLE facts RENAME TO fact_lines;
ALTER TABLE fact_lines RENAME COLUMN digest TO line;
ALTER TABLE fact_lines ADD COLUMN origin VARCHAR;
CREATE TABLE fact_changes (
    line VARCHAR, step INTEGER, is_added BOOLEAN,
    head VARCHAR, relation VARCHAR, tail VARCHAR, origin VARCHAR
);
CREATE TABLE fact_versions (digest VARCHAR, line VARCHAR, step INTEGER, size BIGINT, changes BIGINT);
INSERT INTO fact_versions
SELECT line, line, 0, count(*), 0 FROM fact_lines GROUP BY line ORDER BY min(rowid);

ALTER TABLE token_sets RENAME TO listed_sets;
CREATE TABLE name_lines (line VARCHAR, name VARCHAR);
CREATE TABLE name_changes (line VARCHAR, step INTEGER, is_added BOOLEAN, name VARCHAR);
CREATE TABLE name_versions (digest VARCHAR, line VARCHAR, step INTEGER, size BIGINT, changes BIGINT);

ALTER TABLE fact_sets RENAME TO fact_declarations;
ALTER TABLE fact_declarations ADD COLUMN same_as VARCHAR;

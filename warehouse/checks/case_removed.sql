-- A case is gone. If that is as it should be: fsc check RUN --accept
-- severity: strict
SELECT before.case_id, before.prompt FROM case_pairs WHERE now IS NULL ORDER BY before.position

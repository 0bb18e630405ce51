BEGIN;
DELETE FROM check_results WHERE (run_id, check_name) IN (SELECT (run_id, check_name) FROM found);
INSERT INTO check_results BY NAME SELECT *, now() AS checked_at FROM found;
COMMIT;

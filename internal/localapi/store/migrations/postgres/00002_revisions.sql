-- +goose Up
-- The changes of ../sqlite3, where they are explained. These triggers run once for a statement, which is faster for an import.
ALTER TABLE users ADD COLUMN revision bigint NOT NULL DEFAULT 0;
ALTER TABLE cars ADD COLUMN expense_count integer NOT NULL DEFAULT 0;

-- +goose StatementBegin
CREATE FUNCTION qauto_count_expenses() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP <> 'INSERT' THEN
        UPDATE cars SET expense_count = expense_count - n FROM (SELECT car_id, COUNT(*) AS n FROM removed GROUP BY car_id) r WHERE id = car_id;
    END IF;
    IF TG_OP <> 'DELETE' THEN
        UPDATE cars SET expense_count = expense_count + n FROM (SELECT car_id, COUNT(*) AS n FROM added GROUP BY car_id) a WHERE id = car_id;
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER count_added_expenses AFTER INSERT ON expenses
    REFERENCING NEW TABLE AS added EXECUTE FUNCTION qauto_count_expenses();
CREATE TRIGGER count_deleted_expenses AFTER DELETE ON expenses
    REFERENCING OLD TABLE AS removed EXECUTE FUNCTION qauto_count_expenses();
CREATE TRIGGER count_moved_expenses AFTER UPDATE ON expenses
    REFERENCING OLD TABLE AS removed NEW TABLE AS added EXECUTE FUNCTION qauto_count_expenses();

UPDATE cars SET expense_count = (SELECT COUNT(*) FROM expenses WHERE car_id = cars.id);

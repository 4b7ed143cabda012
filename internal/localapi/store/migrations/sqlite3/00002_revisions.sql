-- +goose Up
-- Each change to an account raises its revision, so a client can say "write only if nothing changed since I read".
ALTER TABLE users ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;

-- A listing gives its total without counting a long log. Triggers keep the count right, also beside a process of an older version.
ALTER TABLE cars ADD COLUMN expense_count INTEGER NOT NULL DEFAULT 0;
UPDATE cars SET expense_count = (SELECT COUNT(*) FROM expenses WHERE car_id = cars.id);

-- +goose StatementBegin
CREATE TRIGGER count_added_expense AFTER INSERT ON expenses BEGIN
    UPDATE cars SET expense_count = expense_count + 1 WHERE id = NEW.car_id;
END;
CREATE TRIGGER count_deleted_expense AFTER DELETE ON expenses BEGIN
    UPDATE cars SET expense_count = expense_count - 1 WHERE id = OLD.car_id;
END;
CREATE TRIGGER count_moved_expense AFTER UPDATE OF car_id ON expenses WHEN NEW.car_id <> OLD.car_id BEGIN
    UPDATE cars SET expense_count = expense_count - 1 WHERE id = OLD.car_id;
    UPDATE cars SET expense_count = expense_count + 1 WHERE id = NEW.car_id;
END;
-- +goose StatementEnd

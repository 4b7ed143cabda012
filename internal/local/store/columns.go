package store

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"math"

	"qauto-mcp/internal/models"
)

// amount is litres, money or a distance. It is stored in thousandths, so that no digit is lost.
type amount float64

// Value implements driver.Valuer.
func (a *amount) Value() (driver.Value, error) {
	return int64(math.Round(float64(*a) * math.Pow10(models.AmountDecimals))), nil
}

// Scan implements sql.Scanner.
func (a *amount) Scan(stored any) error {
	thousandths, ok := stored.(int64)
	if !ok {
		return fmt.Errorf("an amount is a %T, not a whole number", stored)
	}
	*a = amount(float64(thousandths) / math.Pow10(models.AmountDecimals))
	return nil
}

// jsonColumn keeps a struct in one column. An empty struct is an empty text, which is quick to read.
type jsonColumn[T comparable] struct{ value *T }

func asJSON[T comparable](value *T) jsonColumn[T] { return jsonColumn[T]{value} }

// Value implements driver.Valuer.
func (c jsonColumn[T]) Value() (driver.Value, error) {
	var empty T
	if *c.value == empty {
		return "", nil
	}
	text, err := json.Marshal(c.value)
	return string(text), err
}

// Scan implements sql.Scanner.
func (c jsonColumn[T]) Scan(stored any) error {
	var empty T
	*c.value = empty
	if text, _ := stored.(string); text != "" {
		return json.Unmarshal([]byte(text), c.value)
	}
	return nil
}

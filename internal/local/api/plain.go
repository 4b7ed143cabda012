package api

import "qauto-mcp/internal/models"

// plain returns the data of a reply without what the logbook added to it.
func plain(data any) any {
	switch data := data.(type) {
	case models.Car:
		data.CarDetails = models.CarDetails{}
		return data
	case models.Expense:
		data.ExpenseDetails = models.ExpenseDetails{}
		return data
	case echoedExpense:
		data.ExpenseDetails = models.ExpenseDetails{}
		return data
	case models.Settings:
		return models.Settings{Currency: data.Currency, DistanceUnits: data.DistanceUnits}
	case models.Account:
		data.Settings = plain(data.Settings).(models.Settings)
		return data
	case []models.Car:
		return plainList(data)
	case []models.Expense:
		return plainList(data)
	case paged:
		data.items = plain(data.items)
		return data
	}
	return data
}

func plainList[T any](records []T) []T {
	for i, record := range records {
		records[i] = plain(record).(T)
	}
	return records
}

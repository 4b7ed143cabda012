package faults

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// call is a tool call, and what the model says of it. It may be made again in a garage that has changed since.
type call struct {
	tool    string
	args    testkit.Args
	predict func(garage) prediction
}

type prediction struct {
	outcome string
	// writes is the garage after each write that the call makes.
	writes []garage
	// checkData looks at a reply that had the outcome.
	checkData func(*testing.T, testkit.Reply)
	counts    importCounts
}

type importCounts struct{ Added, AlreadyPresent, Refused int }

func outcome(name string, writes ...garage) prediction {
	return prediction{outcome: name, writes: writes}
}

const (
	// daysInPlay is few enough that fills often meet, and come in any order.
	daysInPlay = 24
	// importedModel is the car that imports make; no other call names it.
	importedModel = "Fiat Panda"
)

func pick[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

func randomCall(random *rand.Rand, g garage) call {
	name := pick(random, "Audi TT", "BMW X5")
	if len(g.Cars) == 0 {
		return addCar(name, 100)
	}
	some, fill := pick(random, g.Cars...).ID, fillOn(random.IntN(daysInPlay))
	fill.CarID = some
	fill.Mileage += pick[models.Mileage](random, 0, 0, 0, 0, 5, 130) // the last is often out of order
	fill.Liters += pick[models.Liters](random, 0, 0, 0, 0.5)
	rows := slices.DeleteFunc(history(daysInPlay), func(row models.Expense) bool {
		return row != fillOn(0) && random.IntN(6) > 0
	})
	// The model does not remember imported rows, so each file has amounts of its own.
	cost := models.Money(4400+random.IntN(35_000)) / 4 // quarters add up exactly
	for i := range rows {
		rows[i].TotalCost = cost
	}

	reads := []call{getCars(), getExpenses(), getReport()}
	calls := []call{
		pick(random, reads...), pick(random, reads...), addFill(fill), addFill(fill), addFill(fill),
		updateCar(some, name, fill.Mileage+300), deleteCar(some, random.IntN(2) == 0),
		pick(random, importInto(some, rows), importByModel(rows)),
	}
	if len(g.Cars) < 3 {
		calls = append(calls, addCar(name, pick[models.Mileage](random, 100, 200)))
	}
	if len(g.Fills) > 0 {
		old := pick(random, g.Fills...)
		mileage := pick(random, old.Mileage, old.Mileage+1, fill.Mileage)
		calls = append(calls, updateFill(old.ID, mileage, fill.TotalCost), deleteFill(old.ID))
	}
	return pick(random, calls...)
}

func modelArgs(name string, args testkit.Args) testkit.Args {
	args["brand"], args["model"], _ = strings.Cut(name, " ")
	return args
}

func addCar(name string, mileage models.Mileage) call {
	return call{"add_car", modelArgs(name, testkit.Args{"mileage": mileage}), func(g garage) prediction {
		if slices.ContainsFunc(g.Cars, func(c car) bool { return c.Name == name && c.Initial == mileage }) {
			return outcome("already_exists")
		}
		return outcome("added", g.withCar(name, mileage))
	}}
}

// onCar and onFill predict for a record that may have been deleted.
func onCar(id models.ID, predict func(g garage, index int) prediction) func(garage) prediction {
	return func(g garage) prediction { return ifFound(g, g.carIndex(id), predict) }
}

func onFill(id models.ID, predict func(g garage, index int) prediction) func(garage) prediction {
	return func(g garage) prediction { return ifFound(g, g.fillIndex(id), predict) }
}

func ifFound(g garage, index int, predict func(garage, int) prediction) prediction {
	if index < 0 {
		return outcome("not_found")
	}
	return predict(g.clone(), index)
}

func updateCar(id models.ID, name string, mileage models.Mileage) call {
	args := modelArgs(name, testkit.Args{"car": id.String(), "mileage": mileage})
	return call{"update_car", args, onCar(id, func(g garage, i int) prediction {
		if mileage < g.Cars[i].Mileage {
			return outcome("refused")
		}
		g.Cars[i].Name, g.Cars[i].Mileage = name, mileage
		return outcome("ok", g)
	})}
}

func deleteCar(id models.ID, withExpenses bool) call {
	args := testkit.Args{"car": id.String(), "withExpenses": withExpenses}
	return call{"delete_car", args, onCar(id, func(g garage, i int) prediction {
		if g.hasFills(id) && !withExpenses {
			return outcome("refused")
		}
		fills := slices.DeleteFunc(g.Fills, func(fill models.Expense) bool { return fill.CarID == id })
		return outcome("ok", garage{slices.Delete(g.Cars, i, i+1), fills})
	})}
}

func addFill(fill models.Expense) call {
	args := argsOf(fill)
	args["car"] = fill.CarID.String()
	return call{"add_expense", args, onCar(fill.CarID, func(g garage, _ int) prediction {
		if twin, found := g.twin(fill); found && twin.Liters == fill.Liters && twin.TotalCost == fill.TotalCost {
			return outcome("already_exists")
		}
		if !g.fits(fill) {
			return outcome("refused")
		}
		return outcome("added", g.withFill(fill))
	})}
}

func updateFill(id models.ID, mileage models.Mileage, cost models.Money) call {
	args := testkit.Args{"expenseId": id, "mileage": mileage, "totalCost": cost}
	return call{"update_expense", args, onFill(id, func(g garage, i int) prediction {
		fill := g.Fills[i]
		fill.Mileage, fill.TotalCost = mileage, cost
		if !g.fits(fill) {
			return outcome("refused")
		}
		return outcome("ok", g.withFill(fill))
	})}
}

// editFill changes the amounts that are not zero.
func editFill(id models.ID, liters models.Liters, cost models.Money) call {
	args := testkit.Args{"expenseId": id, "liters": liters, "totalCost": cost}
	maps.DeleteFunc(args, func(_ string, value any) bool { return fmt.Sprint(value) == "0" })
	return call{"update_expense", args, onFill(id, func(g garage, i int) prediction {
		g.Fills[i].Liters, g.Fills[i].TotalCost = cmp.Or(liters, g.Fills[i].Liters), cmp.Or(cost, g.Fills[i].TotalCost)
		return outcome("ok", g)
	})}
}

func deleteFill(id models.ID) call {
	return call{"delete_expense", testkit.Args{"expenseId": id}, onFill(id, func(g garage, i int) prediction {
		return outcome("ok", garage{g.Cars, slices.Delete(g.Fills, i, i+1)})
	})}
}

func importInto(id models.ID, rows []models.Expense) call {
	args := testkit.Args{"car": id.String(), "text": csvOf(rows), "apply": true}
	return call{"import_expenses", args, onCar(id, func(g garage, _ int) prediction {
		return imported(g, id, rows)
	})}
}

func importByModel(rows []models.Expense) call {
	args := modelArgs(importedModel, testkit.Args{"text": csvOf(rows), "apply": true})
	return call{"import_expenses", args, func(g garage) prediction {
		i := slices.IndexFunc(g.Cars, func(c car) bool { return c.Name == importedModel })
		if i < 0 {
			g = g.withCar(importedModel, rows[0].Mileage-1)
			p := imported(g, 0, rows)
			p.writes = slices.Insert(p.writes, 0, g)
			return p
		}
		id := g.Cars[i].ID
		isHeld := func(row models.Expense) bool {
			row.CarID = id
			_, held := g.twin(row)
			return held
		}
		if g.hasFills(id) && !slices.ContainsFunc(rows, isHeld) {
			return outcome("ambiguous")
		}
		return imported(g, id, rows)
	}}
}

func imported(g garage, id models.ID, rows []models.Expense) prediction {
	p, want := outcome("imported"), importCounts{}
	for _, row := range rows {
		row.CarID = id
		switch _, held := g.twin(row); {
		case held:
			want.AlreadyPresent++
		case !g.fits(row):
			want.Refused++
		default:
			want.Added++
			g = g.withFill(row)
			p.writes = append(p.writes, g)
		}
	}
	p.counts = want
	p.checkData = func(t *testing.T, reply testkit.Reply) {
		testkit.Equal(t, testkit.Convert[importCounts](t, reply.Data), want)
	}
	return p
}

func read(tool string, args testkit.Args, check func(*testing.T, testkit.Reply, garage)) call {
	return call{tool, args, func(g garage) prediction {
		return prediction{outcome: "ok", checkData: func(t *testing.T, reply testkit.Reply) { check(t, reply, g) }}
	}}
}

func getCars() call {
	return read("get_cars", nil, func(t *testing.T, reply testkit.Reply, g garage) {
		testkit.Equal(t, carsOf(testkit.Convert[[]models.Car](t, reply.Data)), g.Cars)
	})
}

func getExpenses() call {
	return read("get_expenses", testkit.Args{"limit": 500}, func(t *testing.T, reply testkit.Reply, g garage) {
		if listed := byID(testkit.Convert[testkit.Page](t, reply.Data).Expenses); !slices.Equal(listed, g.Fills) {
			t.Errorf("listed %v, stored %v", listed, g.Fills)
		}
	})
}

func getReport() call {
	return read("get_fuel_report", nil, func(t *testing.T, reply testkit.Reply, g garage) {
		type totals struct{ Fills, Liters, TotalCost float64 }
		var want totals
		for _, fill := range g.Fills { // halves and quarters add up exactly
			want = totals{want.Fills + 1, want.Liters + float64(fill.Liters), want.TotalCost + float64(fill.TotalCost)}
		}
		testkit.Equal(t, testkit.Convert[struct{ Total totals }](t, reply.Data).Total, want)
	})
}

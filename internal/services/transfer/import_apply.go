package transfer

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// apply puts the plan's car and rows into a batch, and writes it. If QAuto refuses a row, the plan then counts it as refused or present.
func (p *importPlan) apply(ctx context.Context, batch qauto.Batch) error {
	if p.isEmpty() {
		if p.tooOld > 0 && p.present == 0 {
			return models.Errorf(models.Refused, "Nothing was imported. %s", p.tooOldNote())
		}
		return nil
	}
	batch.Car, batch.LogbookBatch = p.car, p.logbook
	for _, r := range p.add {
		batch.Expenses = append(batch.Expenses, r.Expense)
	}
	result, err := p.api.AddExpenses(ctx, batch)
	if result.Stopped {
		return models.Explain(err, "The import stopped at line %d, with %d of %d new fills stored in %s (id %d). Run it again to add the rest; nothing is added twice.",
			p.add[result.StoppedAt].Line, result.StoppedAt-len(result.Refused), len(p.add), result.Car.Name(), result.Car.ID)
	}
	if err != nil {
		return err
	}
	p.car = result.Car
	if len(result.Refused) > 0 {
		p.recheck(ctx, result.Refused)
	}
	return nil
}

// recheck counts a refused row as present if the log has it by now: another process, or a slow earlier try, stored it first.
func (p *importPlan) recheck(ctx context.Context, refused map[int]error) {
	now, _ := p.api.Expenses(ctx, p.car.ID) // if this fails, the rows stay refused
	tried := p.add
	p.add = nil
	for i, r := range tried {
		if reason := refused[i]; reason == nil {
			p.add = append(p.add, r)
		} else if at, held := History(now).Position(r.Expense); held {
			p.hold(r, &now[at])
			p.stored.fills = append(p.stored.fills, now[at])
		} else {
			p.refuse(r, reason)
		}
	}
}

func (p *importPlan) isEmpty() bool { return len(p.add)+p.logbook.Size() == 0 }

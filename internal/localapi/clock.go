package localapi

import (
	"time"

	"qauto-mcp/internal/models"
)

// timestamp is the current time in whole seconds, as QAuto stores it for cars.
func (a *API) timestamp() models.Timestamp { return models.TimestampOf(a.now().Truncate(time.Second)) }

func (a *API) today() models.Date { return models.DateOf(a.now().UTC()) }

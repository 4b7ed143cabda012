package localapi

import (
	"time"

	"qauto-mcp/internal/models"
)

// timestamp is the present moment in whole seconds, which is how QAuto's cars read back.
func (a *API) timestamp() models.Timestamp { return models.TimestampOf(a.now().Truncate(time.Second)) }

func (a *API) today() models.Date { return models.DateOf(a.now().UTC()) }

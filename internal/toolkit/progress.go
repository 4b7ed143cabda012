package toolkit

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type requestKey struct{}

// Progress returns a function that tells the host how far the running tool call has got, if the host asked to know.
func Progress(ctx context.Context) func(done, total int) {
	const mostNotices = 100
	request, _ := ctx.Value(requestKey{}).(*mcp.CallToolRequest)
	return func(done, total int) {
		if request == nil || request.Params.GetProgressToken() == nil || done != total && done%(1+total/mostNotices) != 0 {
			return
		}
		// A host that has stopped listening is no reason to stop the work.
		_ = request.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{
			ProgressToken: request.Params.GetProgressToken(), Progress: float64(done), Total: float64(total),
		})
	}
}

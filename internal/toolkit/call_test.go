package toolkit

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/models"
)

func newKit(log io.Writer) *Kit {
	return &Kit{
		Mode: Mode{Toolsets: []string{"cars"}, ReadOnly: true},
		Tools: []Tool{
			{Spec: Spec{Name: "add_car", Toolset: models.CarTools, Effect: Adds}},
			{Spec: Spec{Name: "get_cars", Toolset: models.CarTools, Effect: Reads}},
		},
		Identify: func(*mcp.RequestExtra, string) models.Caller { return models.Caller{} },
		Observe:  func(string, string, time.Duration) {},
		Log:      slog.New(slog.NewTextHandler(log, nil)),
	}
}

func callOnce(t *testing.T, kit *Kit, arguments string, run func() (Replier, error)) (reply Reply) {
	t.Helper()
	sample := func(context.Context, models.Caller, struct{}) (*Reply, error) {
		result, err := run()
		if err != nil {
			return nil, err
		}
		return result.reply(), nil
	}
	_, _, handle := kit.bindTool(NewTool(Spec{Name: "sample", Effect: Reads}, sample))
	params := &mcp.CallToolParamsRaw{Arguments: json.RawMessage(arguments)}
	result, err := handle(t.Context(), &mcp.CallToolRequest{Params: params})
	if err == nil {
		err = json.Unmarshal([]byte(result.Content[0].(*mcp.TextContent).Text), &reply)
	}
	if err != nil || result.IsError != (reply.Status == statusError) {
		t.Fatalf("the result is %+v, %v", result, err)
	}
	return reply
}

func TestABugInAToolIsAnErrorReply(t *testing.T) {
	for _, bug := range []func() (Replier, error){
		func() (Replier, error) { panic("the cause") },
		func() (Replier, error) { return nil, errors.New("the cause") },
	} {
		var log bytes.Buffer
		reply := callOnce(t, newKit(&log), "", bug)
		shown, logged := strings.Contains(reply.Message, "the cause"), strings.Contains(log.String(), "the cause")
		if reply.Code != models.Internal || shown || !logged {
			t.Errorf("the reply is %+v, and the log %s", reply, &log)
		}
	}
}

func TestAMessageKeepsItsTextAndGetsOnlyUsableAdvice(t *testing.T) {
	const message = "Added Mr. add_car. Done."
	const want = message + ` Or get_cars. Ignored 1 unknown argument: "colour".`
	for _, run := range []func() (Replier, error){
		func() (Replier, error) {
			return OK(1, message).Advise("add_car", "Use add_car.").Advise("get_cars", "Or get_cars."), nil
		},
		func() (Replier, error) {
			err := models.Advise(models.Errorf(models.Refused, message), "add_car", "Use add_car.")
			return nil, models.Advise(err, "get_cars", "Or get_cars.")
		},
	} {
		if got := callOnce(t, newKit(io.Discard), `{"colour":"red"}`, run).Message; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestADescriptionNamesOnlyWhatIsOffered(t *testing.T) {
	const text = "Unlike add_car, it reads. Use add_car. Or get_cars.\n\nOnly add_car here.\nThe end. With add_car."
	got := newKit(io.Discard).Describe(text)
	if want := "Unlike add_car, it reads. Or get_cars.\n\nThe end."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

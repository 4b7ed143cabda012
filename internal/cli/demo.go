package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/logging"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
)

func newDemoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: "Drive the real server on a throwaway garage, and show each call and reply",
		Args:  cobra.NoArgs,
		RunE:  runDemo,
	}
}

func runDemo(command *cobra.Command, _ []string) error {
	folder, err := os.MkdirTemp("", "qauto-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)

	// None of the user's settings may reach the server, or the demo could write to a real garage.
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(config.Names(), strings.ToUpper(name))
	})
	client, err := connectToChild(command.Context(), env, "--env-file", os.DevNull, "--database", filepath.Join(folder, "garage.db"))
	if err != nil {
		return err
	}
	defer client.Close()

	d := &demo{ctx: command.Context(), client: client, out: command.OutOrStdout()}
	d.run()
	return d.err
}

// demo stops at its first error: every step after it does nothing.
type demo struct {
	ctx    context.Context
	client *client
	out    io.Writer
	err    error
}

type arguments = map[string]any

func (d *demo) run() {
	fmt.Fprintln(d.out, "This is the real server on stdio, a real MCP client, and a garage that is deleted afterwards.")

	d.heading("Sign up (the local garage also works without)")
	d.call("signup", arguments{"name": "Demo", "lastName": "Driver", "email": "demo@example.com", "password": "Demo2468x"})
	d.call("update_account", arguments{"currency": "uah"})

	d.heading("Read the catalog")
	d.read("qauto://cars/catalog")
	d.call("get_models", arguments{"brand": "bmw"})

	d.heading("Add cars, by name and by id")
	d.call("add_car", arguments{"brand": "bmw", "model": "x5", "mileage": 84000})
	d.call("add_car", arguments{"carBrandId": 1, "carModelId": 1, "mileage": 12000})
	d.heading("A repeat adds nothing, and a miss lists the choices")
	d.call("add_car", arguments{"brand": "Audi", "model": "TT", "mileage": 12000})
	d.send("add_car", arguments{"brand": "Audi", "model": "A4"})
	d.call("get_cars", arguments{})

	d.heading("Ask for the prompt")
	d.prompt("analyze_cars")

	d.heading("Log today's fill, then three that were forgotten")
	daysAgo := func(days int) models.Date { return models.DateOf(time.Now().AddDate(0, 0, -days)) }
	d.call("add_expense", arguments{"car": "X5", "mileage": 84520, "liters": 41.3, "totalCost": 2350})
	d.call("add_expense", arguments{"car": "X5", "mileage": 84080, "totalCost": 2500, "pricePerLiter": 57.99, "reportedAt": daysAgo(14)})
	d.call("add_expense", arguments{"car": "X5", "mileage": 83610, "liters": 45.2, "pricePerLiter": 57.49, "reportedAt": daysAgo(29)})
	d.call("add_expense", arguments{"car": "X5", "mileage": 83130, "liters": 44, "totalCost": 2508, "reportedAt": daysAgo(45)})

	d.heading("What does it really use, and what will 540 km cost?")
	if report := d.call("get_fuel_report", arguments{"car": "X5", "tripDistance": 540}); d.err == nil {
		fmt.Fprintln(d.out)
		d.err = printReport(d.out, report)
	}
	d.heading("To connect an assistant, run: qauto-mcp install --help")
}

func (d *demo) heading(text string) {
	if d.err == nil {
		fmt.Fprintf(d.out, "\n# %s\n", text)
	}
}

// call is send for a call that must succeed.
func (d *demo) call(tool string, args arguments) reply {
	answer := d.send(tool, args)
	if d.err == nil {
		d.err = answer.failure()
	}
	return answer
}

func (d *demo) send(tool string, args arguments) (answer reply) {
	if d.err != nil {
		return answer
	}
	encoded, _ := json.Marshal(args) // strings and numbers always encode
	fmt.Fprintf(d.out, "> %s %s\n", tool, logging.MaskJSON(encoded))
	if answer, d.err = d.client.call(d.ctx, tool, args); d.err == nil {
		fmt.Fprintf(d.out, "< %s: %s\n", answer.Status, answer.Message)
		d.excerpt(string(answer.Data))
	}
	return answer
}

func (d *demo) read(uri string) {
	if d.err != nil {
		return
	}
	fmt.Fprintf(d.out, "> read %s\n", uri)
	var resource *mcp.ReadResourceResult
	if resource, d.err = d.client.ReadResource(d.ctx, &mcp.ReadResourceParams{URI: uri}); d.err == nil {
		d.excerpt(resource.Contents[0].Text)
	}
}

func (d *demo) prompt(name string) {
	if d.err != nil {
		return
	}
	fmt.Fprintf(d.out, "> prompt %s\n", name)
	var prompt *mcp.GetPromptResult
	if prompt, d.err = d.client.GetPrompt(d.ctx, &mcp.GetPromptParams{Name: name}); d.err == nil {
		for line := range strings.Lines(prompt.Messages[0].Content.(*mcp.TextContent).Text) {
			d.excerpt(strings.TrimSpace(line))
		}
	}
}

func (d *demo) excerpt(text string) {
	const width = 220
	if text != "" {
		fmt.Fprintf(d.out, "  %s\n", wording.Shorten(text, width))
	}
}

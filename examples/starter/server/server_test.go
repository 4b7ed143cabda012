package server

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-starter/config"
)

const email, password = "ann@example.com", "Garage2468x"

type args = map[string]any

func TestServer(t *testing.T) {
	serverEnd, hostEnd := mcp.NewInMemoryTransports()
	cfg := config.Config{BaseURL: startQAuto(t), Email: email, Password: password}
	go Run(t.Context(), cfg, serverEnd) //nolint:errcheck // it ends with the test
	host, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), hostEnd, nil)
	if err != nil {
		t.Fatal(err)
	}
	call(t, host, "add_car", args{"carBrandId": 1, "carModelId": 1}, `"status":"added"`)
	call(t, host, "add_car", args{"carBrandId": 1, "carModelId": 1}, `"status":"already_exists"`)
	call(t, host, "signin", args{"email": email, "password": "wrong"}, `"status":"error"`)
	call(t, host, "get_cars", nil, "Cars in the garage: 1.")
	call(t, host, "signup", args{
		"name": "New", "lastName": "Driver", "email": "new@example.com", "password": password, "repeatPassword": password,
	}, `"status":"ok"`)
	call(t, host, "get_cars", nil, `"data":[]`)

	brand, err := host.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "qauto://cars/brands/2"})
	if err != nil || !strings.Contains(brand.Contents[0].Text, "X5") {
		t.Errorf("BMW has no X5: %v", err)
	}
}

// call checks that a tool's reply, or its error, has the wanted text.
func call(t *testing.T, host *mcp.ClientSession, tool string, arguments args, want string) {
	t.Helper()
	result, err := host.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		t.Fatal(err)
	}
	if text := result.Content[0].(*mcp.TextContent).Text; !strings.Contains(text, want) {
		t.Errorf("%s answered %s; want %s", tool, text, want)
	}
}

// startQAuto starts an empty QAuto with one account, on a free port, and returns its address.
func startQAuto(t *testing.T) string {
	api := exec.CommandContext(t.Context(), "qauto-mcp", "api", "--temporary", "--listen", "127.0.0.1:0",
		"--user", email+":"+password, "--env-file", os.DevNull)
	api.Env = append(os.Environ(), "LOG_LEVEL=INFO", "TMPDIR="+t.TempDir(), "TMP="+t.TempDir())
	log, err := api.StderrPipe()
	if err := errors.Join(err, api.Start()); err != nil {
		t.Fatalf("the test needs qauto-mcp on PATH, as README.md says: %v", err)
	}
	t.Cleanup(func() { _ = api.Wait() }) // the end of the test's context has killed it
	address := regexp.MustCompile(`http://[\d.:]+/api`)
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if url := address.FindString(lines.Text()); url != "" {
			return url
		}
		t.Log(lines.Text())
	}
	t.Fatal("qauto-mcp api ended at its start")
	return ""
}

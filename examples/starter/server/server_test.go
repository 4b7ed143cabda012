package server

import (
	"bufio"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-starter/config"
	"qauto-starter/models"
	"qauto-starter/services"
)

const email, password = "ann@example.com", "Garage2468x"

type args = map[string]any

func TestAConfiguredAccountAddsAndListsCars(t *testing.T) {
	host := connect(t, config.Config{BaseURL: startQAuto(t), Email: email, Password: password})
	call(t, host, "get_cars", nil, `"data":[]`)
	call(t, host, "add_car", args{"carBrandId": 1, "carModelId": 1}, `"mileage":0`)
	call(t, host, "add_car", args{"carBrandId": 1, "carModelId": 8}, "Model not found")
	call(t, host, "add_car", args{"carBrandId": 1, "carModelId": 1, "mileage": -1}, "minimum")
	call(t, host, "get_cars", nil, "Cars in the garage: 1.")
}

func TestSignUpAndSignInChooseTheAccount(t *testing.T) {
	host := connect(t, config.Config{BaseURL: startQAuto(t)})
	call(t, host, "get_cars", nil, "nobody is signed in")
	call(t, host, "signup", args{
		"name": "New", "lastName": "Driver", "email": "new@example.com", "password": password, "repeatPassword": password,
	}, `"status":"ok"`)
	call(t, host, "add_car", args{"carBrandId": 2, "carModelId": 8, "mileage": 500}, "BMW X5")
	call(t, host, "signin", args{"email": email, "password": "wrong"}, `"status":"error"`)
	call(t, host, "get_cars", nil, "X5")
	call(t, host, "signin", args{"email": email, "password": password}, `"status":"ok"`)
	call(t, host, "get_cars", nil, `"data":[]`)
}

func TestASessionThatHasEndedIsRenewed(t *testing.T) {
	client := services.NewHTTPClient(startQAuto(t))
	session := services.NewSession(client, models.SignInRequest{Email: email, Password: password})
	for _, path := range []string{"/auth/logout", "/cars"} {
		if err := session.Do(t.Context(), http.MethodGet, path, nil, nil); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestResources(t *testing.T) {
	host := connect(t, config.Config{})
	for uri, want := range map[string]string{"qauto://cars/catalog": "Scudo", "qauto://cars/brands/2": "X5"} {
		result, err := host.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: uri})
		if err != nil || !strings.Contains(result.Contents[0].Text, want) {
			t.Errorf("%s has no %s: %v", uri, want, err)
		}
	}
	if _, err := host.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "qauto://cars/brands/9"}); err == nil {
		t.Error("an unknown brand was found")
	}
}

func TestPrompt(t *testing.T) {
	params := &mcp.GetPromptParams{Name: "analyze_cars", Arguments: map[string]string{"max_mileage": "50000"}}
	result, err := connect(t, config.Config{}).GetPrompt(t.Context(), params)
	if err != nil || !strings.Contains(result.Messages[0].Content.(*mcp.TextContent).Text, "over 50000") {
		t.Errorf("the prompt does not have the limit: %v", err)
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

// connect runs the server, and returns a real MCP client that talks to it.
func connect(t *testing.T, cfg config.Config) *mcp.ClientSession {
	serverEnd, hostEnd := mcp.NewInMemoryTransports()
	go Run(t.Context(), cfg, serverEnd) //nolint:errcheck // it ends with the test
	host, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), hostEnd, nil)
	if err != nil {
		t.Fatal(err)
	}
	return host
}

// startQAuto starts an empty QAuto with one account, on a free port, and returns its address.
func startQAuto(t *testing.T) string {
	api := exec.CommandContext(t.Context(), "qauto-mcp", "api", "--temporary", "--listen", "127.0.0.1:0",
		"--user", email+":"+password, "--env-file", os.DevNull)
	api.Env = append(os.Environ(), "LOG_LEVEL=INFO", "TMPDIR="+t.TempDir(), "TMP="+t.TempDir())
	log, err := api.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := api.Start(); err != nil {
		t.Fatalf("the tests need qauto-mcp on PATH, as README.md says: %v", err)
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

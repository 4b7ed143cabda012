package protocol

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

const inviteCode = "spring-7f3a"

func restSignUp(email, code string) string {
	return fmt.Sprintf(`{"name":"Test","lastName":"Driver","email":%q,`+
		`"password":%q,"repeatPassword":%[2]q,"inviteCode":%q}`, email, testkit.Password, code)
}

func TestSignUpIsGuardedOnEveryWayIn(t *testing.T) {
	t.Parallel()
	for mode, admitted := range map[string]string{"closed": "no code at all", "code": inviteCode} {
		t.Run(mode, func(t *testing.T) {
			settings := testkit.Settings{
				"MCP_SIGNUP": mode, "MCP_SIGNUP_CODE": inviteCode, "MCP_SERVE_API": "true", "MCP_TOOLSETS": "all",
			}
			url, log := serve(t, settings)
			api, c := testkit.ServeAPI(t, settings), testkit.HTTP(t, url, nil)

			for _, code := range []string{"", strings.ToUpper(inviteCode), inviteCode} {
				var outcome any = models.Refused
				status := http.StatusForbidden
				if code == admitted {
					outcome, status = "ok", http.StatusCreated
				}
				c.Want(outcome, "signup", args{
					"name": "Test", "lastName": "Driver", "email": "a@example.com", "password": testkit.Password, "inviteCode": code,
				})
				c.Want(outcome, "seed_garage", args{"newAccount": true, "cars": 1, "expensesPerCar": 0, "inviteCode": code})
				request := args{"method": "POST", "path": "/AUTH/signup/", "body": restSignUp("b@example.com", code)}
				c.Want("ok", "call_api", request).
					Has(fmt.Sprintf(`{"statusCode":%d}`, status))
				for _, base := range []string{strings.TrimSuffix(url, "/mcp") + "/api", api.URL} {
					send(t, base+"/auth/signup", restSignUp("c@example.com", code)).want(t, status)
				}
			}
			if strings.Contains(log.String(), inviteCode) {
				t.Error("the log has the invite code")
			}
		})
	}
}

func TestRESTAndMCPShareAGarage(t *testing.T) {
	t.Parallel()
	url, log := serve(t, testkit.Settings{"MCP_SERVE_API": "true", "MCP_FALLBACK_ACCOUNT": "on"})
	api := strings.TrimSuffix(url, "/mcp") + "/api"
	signedUp := send(t, api+"/auth/signup", restSignUp("ann@example.com", ""))
	cookie, _, _ := strings.Cut(signedUp.header.Get("Set-Cookie"), ";")
	send(t, api+"/cars/", `{"carBrandId":1,"carModelId":1,"mileage":7}`, "Cookie", cookie).want(t, http.StatusCreated)
	testkit.HTTP(t, url, testkit.Credentials("ann@example.com")).Want("ok", "get_cars", nil).HasItems(1)

	send(t, api+"/cars", "").want(t, http.StatusUnauthorized) // REST has no fall-back account
	for header, value := range map[string]string{"Host": "other.example", "Origin": "https://other.example"} {
		send(t, api+"/cars", "", "Cookie", cookie, header, value).
			want(t, http.StatusForbidden, `"status":"error"`, "MCP_ALLOWED_")
	}

	for _, line := range []string{
		"path=/api/auth/signup account=ann@example.com status=201", "path=/api/cars account=ann@example.com status=201",
		"path=/auth/signin status=200 account=ann@example.com", "path=/cars status=200 account=ann@example.com",
	} {
		testkit.Eventually(t, line+" in the log", func() bool { return strings.Contains(log.String(), line) })
	}
	if _, sid, _ := strings.Cut(cookie, "="); strings.Contains(log.String(), sid) {
		t.Error("the log has the sid")
	}

	url, _ = serve(t, nil)
	for _, path := range []string{"/api/cars/brands", "/api-docs", "/api-docs-json"} {
		send(t, strings.TrimSuffix(url, "/mcp")+path, "").want(t, http.StatusNotFound)
	}
}

func TestTheAPIHasItsDocsBesideIt(t *testing.T) {
	t.Parallel()
	url, _ := serve(t, testkit.Settings{"MCP_SERVE_API": "true"})
	for _, site := range []string{strings.TrimSuffix(url, "/mcp"), strings.TrimSuffix(testkit.ServeAPI(t, nil).URL, "/api")} {
		for _, page := range []string{"/api-docs", "/api-docs/"} {
			reply := send(t, site+page, "").want(t, http.StatusOK, "/api-docs/swagger-ui-bundle.js", "/api-docs-json")
			testkit.Contains(t, reply.header.Get("Content-Security-Policy"), "default-src 'self'")
		}
		send(t, site+"/api-docs/swagger-ui.css", "").want(t, http.StatusOK, ".swagger-ui")
		send(t, site+"/api-docs-json", "").want(t, http.StatusOK, `"/auth/signin"`)
		send(t, site+"/api-docs/missing.js", "").want(t, http.StatusNotFound)
		send(t, site+"/api//cars", "").want(t, http.StatusNotFound)
	}
}

func TestSwaggerUIMayCallTheAPIAndOtherPagesMayNot(t *testing.T) {
	t.Parallel()
	const name = "garage.example.com"
	url, _ := serve(t, testkit.Settings{"MCP_SERVE_API": "true", "MCP_ALLOWED_HOSTS": name})
	for _, test := range []struct {
		origin, site string
		status       int
	}{
		{"https://" + name + ":8443", "same-origin", http.StatusOK}, // a proxy leaves the port out of Host
		{"http://" + name, "", http.StatusOK},
		{"https://other.example.com", "same-site", http.StatusForbidden},
		{"http://" + name, "cross-site", http.StatusForbidden},
		{"http://" + name + ":3000", "", http.StatusForbidden},
	} {
		send(t, strings.TrimSuffix(url, "/mcp")+"/api/auth/resetPassword", `{"email":"ann@example.com"}`,
			"Host", name, "Origin", test.origin, "Sec-Fetch-Site", test.site).want(t, test.status)
	}
	send(t, url, "{}", "Host", name, "Origin", "http://"+name).want(t, http.StatusForbidden, "MCP_ALLOWED_ORIGINS")
}

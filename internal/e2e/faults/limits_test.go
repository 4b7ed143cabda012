package faults

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// The figures in these tests are the documented ones, on purpose not the code's constants.
const mebibyte = 1 << 20

// bounded holds a server to a deadline and a cap on its peak memory, until the end of the test.
// Both are generous: they catch a hang or a blow-up, and measure nothing.
func bounded(t *testing.T, process *os.Process, mostMiB int) {
	const deadline = 2 * time.Minute
	watchdog := time.AfterFunc(deadline, func() { _ = process.Kill() }) // which fails the call that hangs
	t.Cleanup(func() {
		if !watchdog.Stop() {
			t.Fatalf("the server was killed after %s", deadline)
		}
		testkit.CapMemory(t, process, mostMiB)
	})
}

func skipUnderRace(t *testing.T) {
	if testkit.Race {
		t.Skip("one large input has no concurrency to check, and takes minutes under the race detector")
	}
}

func needLarge(t *testing.T) {
	skipUnderRace(t)
	if !testkit.Large() {
		t.Skip("this input is large: run with -large")
	}
}

func TestLimitOfAReplyFromQAuto(t *testing.T) {
	t.Parallel()
	hosted := testkit.NewHosted(t)
	client, process := start(t, hosted.Account(t, driver))
	bounded(t, process, 200)
	noCars := func(size int) testkit.Interceptor {
		const reply = `{"status":"ok","data":[]}`
		return testkit.Answer(http.StatusOK, strings.Repeat(" ", size-len(reply))+reply)
	}
	endless := func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		for spaces, err := bytes.Repeat([]byte(" "), mebibyte), error(nil); err == nil; {
			_, err = w.Write(spaces)
		}
	}

	hosted.On("GET /cars", 1, noCars(16*mebibyte))
	client.Want("ok", "get_cars", nil)
	for _, tooLarge := range []testkit.Interceptor{noCars(16*mebibyte + 1), endless} {
		hosted.On("GET /cars", 1, tooLarge)
		client.Want(models.Unavailable, "get_cars", nil, "16 MiB")
	}
	client.Want("ok", "get_cars", nil)
}

func TestLimitOfARESTBody(t *testing.T) {
	t.Parallel()
	api := testkit.ServeAPI(t, nil)
	bounded(t, api.Process, 100)
	crowd := testkit.NewCrowd(t, api.URL+"/auth/signup")
	signUp := func(size int) (int, string) {
		form := fmt.Sprintf(`{"name":"Test","lastName":"Driver","email":%q,"password":%q,"repeatPassword":%[2]q}`,
			driver, testkit.Password)
		return crowd.Post(nil, strings.NewReader(form+strings.Repeat(" ", size-len(form))))
	}

	status, reply := signUp(mebibyte + 1)
	testkit.Equal(t, status, http.StatusRequestEntityTooLarge)
	testkit.Contains(t, reply, "1 MiB")
	status, _ = signUp(mebibyte)
	testkit.Equal(t, status, http.StatusCreated)
}

// paddedLog is a fuel log of an exact size, made up by notes.
func paddedLog(rows, size int) string {
	lines := strings.Split(strings.TrimSpace(csvOf(history(rows))), "\n")
	var log strings.Builder
	log.WriteString(lines[0] + ",Notes\n")
	for i, line := range lines[1:] {
		share := (size - log.Len()) / (rows - i)
		log.WriteString(line + "," + strings.Repeat("x", share-len(line)-len(",\n")) + "\n")
	}
	return log.String()
}

func zipped(t *testing.T, log string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	file, err := archive.Create("log.csv")
	must(t, err)
	_, err = file.Write([]byte(log))
	must(t, err)
	must(t, archive.Close())
	return packed.String()
}

func TestLimitsOfAnImport(t *testing.T) {
	t.Parallel()
	skipUnderRace(t)
	bySize := func(over int) string { return paddedLog(10_000, 10*mebibyte+over) }
	byRows := func(over int) string {
		fills := make([]models.Expense, 100_000+over)
		for i := range fills {
			fills[i] = fillOn(i / 5)
			fills[i].Mileage += models.Mileage(i % 5)
		}
		return csvOf(fills)
	}
	for _, c := range []struct {
		name, argument string
		log            func(over int) string
		rows, mostMiB  int
		limit          string
		slow           bool
	}{
		{"bytes of a file", "path", bySize, 10_000, 200, "10 MiB", false},
		{"bytes of text", "text", bySize, 10_000, 500, "10 MiB", true},
		{"unpacked bytes", "path", func(over int) string { return zipped(t, paddedLog(20_000, 100*mebibyte+over)) },
			20_000, 600, "100 MiB", true},
		{"rows", "path", byRows, 100_000, 400, "100000", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.slow {
				needLarge(t)
			}
			folder := t.TempDir()
			client, process := start(t, testkit.Settings{"QAUTO_FILES_DIR": folder})
			bounded(t, process, c.mostMiB)
			args := func(over int) testkit.Args {
				value := c.log(over)
				if c.argument == "path" {
					must(t, os.WriteFile(filepath.Join(folder, "log"), []byte(value), 0o600))
					value = "log"
				}
				return testkit.Args{c.argument: value, "brand": "Audi", "model": "TT"}
			}
			client.Want(models.InvalidInput, "import_expenses", args(1), c.limit)
			client.Want("preview", "import_expenses", args(0)).Has(fmt.Sprintf(`{"added":%d}`, c.rows))
		})
	}
}

func TestLimitOfCars(t *testing.T) {
	t.Parallel()
	client, process := start(t, nil)
	bounded(t, process, 100)
	for mileage := range 25 {
		client.Want("added", "add_car", testkit.Args{"brand": "Audi", "model": "TT", "mileage": mileage})
	}
	client.Want(models.Refused, "add_car", testkit.Args{"brand": "BMW", "model": "X5"}, "25")
	client.Want(models.Refused, "import_expenses", testkit.Args{
		"brand": "BMW", "model": "X5", "text": csvOf(history(2)), "apply": true,
	}, "25")
	client.Want("already_exists", "add_car", testkit.Args{"brand": "Audi", "model": "TT", "mileage": 24})
	testkit.Equal(t, len(client.Cars()), 25)
}

func TestLimitOfFailedSignIns(t *testing.T) {
	t.Parallel()
	client, process := start(t, nil)
	bounded(t, process, 100)
	client.SignUp("other@example.com")
	client.SignUp(driver)
	right := testkit.Args{"email": driver, "password": testkit.Password}
	for failures := range 30 {
		if failures == 29 {
			client.Want("ok", "signin", right)
		}
		client.Want(models.NotSignedIn, "signin", testkit.Args{"email": driver, "password": fmt.Sprint("wrong", failures)})
	}
	for range 2 { // the second is answered from memory
		client.Want(models.RateLimited, "signin", right, "30")
	}
	testkit.Equal(t, client.Want("ok", "get_cars", nil).Account, driver)
	client.Want("ok", "signin", testkit.Args{"email": "other@example.com", "password": testkit.Password})
}

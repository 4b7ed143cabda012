package cli

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"sync"

	"github.com/spf13/cobra"

	"qauto-mcp/internal/app"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/transport"
)

func newOpenCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "open",
		Short: "Show your garage in the browser",
		Long: "Show your garage in the browser, until Ctrl-C stops it.\n\n" +
			"It prints an address on 127.0.0.1, and opens it. The address holds a key that is new each\n" +
			"time. Anyone on this computer who has the key can use the garage, and nobody else can.",
		Args: cobra.NoArgs,
	}
	noBrowser := command.Flags().Bool("no-browser", false, "only print the address")
	command.RunE = func(command *cobra.Command, _ []string) error { return runOpen(command, !*noBrowser) }
	return command
}

func runOpen(command *cobra.Command, withBrowser bool) (err error) {
	cfg, err := loadConfig(command)
	if err != nil {
		return err
	}
	cfg = quiet(cfg)
	// As on stdio, every call is the user's own. The browser reads and saves the files, so no tool needs the disk.
	cfg.HTTP, cfg.Toolsets, cfg.FilesDir = false, personsToolsets(), ""
	defer queueLog(command, cfg).Close()
	services, err := app.Open(command.Context(), cfg, newLogger(command, cfg))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, services.Close()) }()
	if services.Sessions.Guest().IsPlainQAuto(command.Context()) {
		services.Config.Toolsets = models.DefaultToolsets(true) // or the page would offer what cannot be kept
	}

	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return err
	}
	key := rand.Text()
	handler := transport.OwnHandler(newMCPServer(command, services), key)
	// A browser sends a fragment to no server, and puts it in no Referer.
	address := "http://" + listener.Addr().String() + "/#key=" + key
	if withBrowser {
		file, err := writeRedirect(cfg.Home, address)
		if err != nil {
			return fmt.Errorf("%w; to open the address yourself, pass --no-browser", err)
		}
		remove := sync.OnceFunc(func() { _ = os.Remove(file) }) // if it stays, its key ends with this process
		defer remove()
		handler = before(remove, handler)
		go openBrowser(os.Getenv("BROWSER"), file)
	}
	fmt.Fprintln(command.OutOrStdout(), address)
	tell(command, "That address shows %s. Ctrl-C stops it.", backendOf(cfg))
	return transport.Serve(command.Context(), listener, handler, services.Log)
}

// writeRedirect makes a private file that leads a browser on to the address, and returns its path.
// The browser is given that, because other users can see its command line.
// The file lies in the home folder, since a browser in a snap can read neither /tmp nor a hidden folder.
func writeRedirect(home, address string) (string, error) {
	file, err := os.CreateTemp(home, "qauto-mcp-open-*.html")
	if err != nil {
		return "", err
	}
	_, err = fmt.Fprintf(file, `<!doctype html><meta http-equiv="refresh" content="0; url=%s">`, address)
	return file.Name(), errors.Join(err, file.Close())
}

// before calls first at the start of each request.
func before(first func(), next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		first()
		next.ServeHTTP(w, r)
	})
}

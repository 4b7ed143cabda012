// Package config reads the settings. No other package looks at the environment.
package config

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/joho/godotenv"
)

// Config is every setting. The file .env.example explains them.
type Config struct{ BaseURL, Email, Password string }

// Load reads the environment and one .env. A host starts a server in any folder, so the one beside the program
// comes first. With "go run" the program is in a temporary folder, so the current folder comes next.
func Load() (Config, error) {
	program, _ := os.Executable() // if it fails, only the current folder is tried
	for _, file := range []string{filepath.Join(filepath.Dir(program), ".env"), ".env"} {
		if err := godotenv.Load(file); err == nil {
			break
		} else if !os.IsNotExist(err) { // the library's own error quotes the file, which holds a password
			return Config{}, fmt.Errorf("cannot read %s; each line must be NAME=value", file)
		}
	}
	baseURL := strings.TrimSuffix(cmp.Or(os.Getenv("QAUTO_BASE_URL"), "http://127.0.0.1:8080/api"), "/")
	return Config{BaseURL: baseURL, Email: os.Getenv("QAUTO_EMAIL"), Password: os.Getenv("QAUTO_PASSWORD")}, nil
}

package seal

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"
)

func TestAllWhoMakeASecretAtOnceGetTheSameOne(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "key")
	secrets := make([]string, 8)
	var makers sync.WaitGroup
	for i := range secrets {
		makers.Go(func() {
			if err := KeptSecret(path).Make(); err != nil {
				t.Error(err)
			}
			secrets[i], _ = KeptSecret(path).Read()
		})
	}
	makers.Wait()
	if secrets[0] == "" || len(slices.Compact(secrets)) != 1 {
		t.Error("the secrets differ, or are empty")
	}
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestAnEmptiedFileIsNoSecret(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key")
	if err := os.WriteFile(path, []byte("\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, ok := KeptSecret(path).Read(); ok {
		t.Error("anyone could work out the passwords")
	}
}

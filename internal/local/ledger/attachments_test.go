package ledger

import (
	"context"
	"errors"
	"strconv"
	"testing"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// attach adds a file that counts as this large, without the bytes that would make the test slow.
func (f *fixture) attach(key string, car models.ID, size int64) (models.File, error) {
	b, content := f.book(key), models.Content{SHA256: key, Size: size}
	f.must(b.transact(f.t.Context(), func(ctx context.Context, tx store.Tx) error {
		return tx.AddContent(ctx, content, []byte(key), b.now)
	}))
	return Files.Add(f.t.Context(), b, models.File{Name: key, Content: content}.AttachedTo(models.Car{ID: car}.Ref()))
}

func TestFilesAndDeletedFilesEachHaveABound(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	car := f.addCar(f.book(""))
	const half = models.MaxGarageFileBytes / 2
	for i := range 3 {
		file, err := f.attach("add"+strconv.Itoa(i), car, half)
		f.must(err)
		_, err = Files.Delete(ctx, f.book("delete"+strconv.Itoa(i)), file.ID)
		f.must(err)
	}
	f.expectError(f.book("").Undo(ctx, "delete0"), ErrContentFreed)
	f.must(f.book("").Undo(ctx, "delete1"))

	_, err := f.attach("fits", car, half)
	f.must(err)
	_, err = f.attach("over", car, 1)
	f.expectError(err, logbook.NoRoomForFiles{})
	blocked, _ := errors.AsType[Blocked](f.book("").Undo(ctx, "delete2"))
	if len(blocked.By) == 0 || blocked.By[0].Key != "fits" {
		t.Errorf("a full garage took a deleted file back, or named %v", blocked.By)
	}
}

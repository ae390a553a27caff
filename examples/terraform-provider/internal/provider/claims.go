package provider

// What the first plan claimed, for a repetition that the protocol tells nothing. Terraform 1.16's planned private data
// can take the place of this file.
//
// A claim is read from the saved plan, or from a note that an apply without one leaves itself. There are three: the
// chart, what a create has computed and found, and the uninstall of a replacement. The last is for
// create_before_destroy, under which the last plan comes before Delete, so that Delete cannot hand it over.

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/diag"
)

// These name a claim in the planned private state, so that it can be found among those of all resources.

func (r *releaseResource) uninstallKey(arguments object) string {
	return "claim-" + digestOf(r.clusterName(), idOf(arguments))
}

// createKeys starts with the one for this session. The other is that of a first plan which did not know the cluster.
func (s *session) createKeys(id string) []string {
	return []string{"claim-" + digestOf(s.clusterName(), id, "create"), "claim-" + digestOf(unknownClusterName, id, "create")}
}

func chartKey(arguments object) string {
	return "claim-" + digestOf(idOf(arguments), sourceDigest(arguments, arguments.text("version")))
}

// notePath is in a folder that only this user can read, since the key of a set is a digest of secrets too. It is empty
// if there is no such folder.
func notePath(key string) string {
	folder, err := os.Lstat(noteFolder())
	if err != nil || folder.Mode().Perm() != 0o700 || !folder.IsDir() || !isOwn(folder) {
		return ""
	}
	return filepath.Join(noteFolder(), key)
}

var noteFolder = sync.OnceValue(func() string { return filepath.Join(os.TempDir(), "chartplan-notes-"+runOfTerraform()) })

func isOwn(file fs.FileInfo) bool { return int(file.Sys().(*syscall.Stat_t).Uid) == os.Getuid() }

// leaveNote may fail, as an ordinary run needs no note. A claim is masked, as the plan that prints it is.
func leaveNote(key string, claim any) {
	if argumentsOfApply() == nil || len(savedClaims()) > 0 {
		return
	}
	sweepNotes()
	text, _ := json.Marshal(claim)
	_ = os.Mkdir(noteFolder(), 0o700)
	_ = os.WriteFile(notePath(key), text, 0o600)
}

// An apply that is declined leaves its notes behind.
var sweepNotes = sync.OnceFunc(func() {
	folders, _ := filepath.Glob(filepath.Join(os.TempDir(), "chartplan-notes-*"))
	for _, folder := range folders {
		found, err := os.Lstat(folder)
		if err == nil && isOwn(found) && time.Since(found.ModTime()) > 7*24*time.Hour {
			_ = os.RemoveAll(folder)
		}
	}
})

func dropNotes(keys ...string) {
	for _, key := range keys {
		_ = os.Remove(notePath(key))
	}
	_ = os.Remove(noteFolder()) // if that was the last
}

var storedClaim = regexp.MustCompile(`"(claim-[0-9a-f]+)":"([^"]+)"`)

// A saved plan is a ZIP archive, whose member tfplan has each private state as the framework wrote it: JSON, with its
// values in base64.
var savedClaims = sync.OnceValue(func() map[string][]byte {
	claims := map[string][]byte{}
	for _, argument := range argumentsOfApply() {
		if archive, err := zip.OpenReader(argument); err == nil {
			plan, _ := fs.ReadFile(archive, "tfplan")
			for _, found := range storedClaim.FindAllSubmatch(plan, -1) {
				claims[string(found[1])], _ = base64.StdEncoding.DecodeString(string(found[2]))
			}
			_ = archive.Close()
		}
	}
	return claims
})

// claim leaves no note under `terraform test`, where the next plan may be a first one again.
func claim(ctx context.Context, private privateState, key string, claimed any, diagnostics *diag.Diagnostics) {
	writePrivate(ctx, private, key, claimed, diagnostics)
	if arguments := argumentsOfApply(); arguments != nil && arguments[0] == "apply" {
		leaveNote(key, claimed)
	}
}

// readClaim leaves `into` as it is if there is none.
func readClaim(key string, into any) {
	claim, isSaved := savedClaims()[key]
	if !isSaved {
		claim, _ = os.ReadFile(notePath(key))
	}
	_ = json.Unmarshal(claim, into)
}

// appliesAnEncryptedPlan says whether OpenTofu keeps the claims from savedClaims.
func appliesAnEncryptedPlan() bool {
	return slices.ContainsFunc(argumentsOfApply(), func(argument string) bool {
		content, _ := os.ReadFile(argument)
		return bytes.Contains(content, []byte(`"encrypted_data"`))
	})
}

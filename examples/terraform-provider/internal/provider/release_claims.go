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
	"time"
)

// These name a claim in the planned private state, so that it can be found among those of all resources.

func (r *releaseResource) uninstallKey(arguments object) string {
	return "claim-" + digestOf(r.clusterName(), idOf(arguments))
}

func (r *releaseResource) createKey(arguments object) string {
	return "claim-" + digestOf(r.clusterName(), idOf(arguments), "create")
}

func chartKey(arguments object) string {
	return "claim-" + digestOf(idOf(arguments), sourceDigest(arguments, arguments.text("version")))
}

func notePath(key string) string {
	return filepath.Join(os.TempDir(), "chartplan-"+runOfTerraform()+"-"+key)
}

// leaveNote may fail, as an ordinary run needs no note. A claim is masked, as the plan that prints it is.
func leaveNote(key string, claim any) {
	if argumentsOfApply() == nil {
		return
	}
	sweepNotes()
	dropNote(key) // `terraform test` makes many plans
	if note, err := os.OpenFile(notePath(key), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_ = json.NewEncoder(note).Encode(claim)
		_ = note.Close()
	}
}

// An apply that is declined leaves its notes behind.
var sweepNotes = sync.OnceFunc(func() {
	notes, _ := filepath.Glob(filepath.Join(os.TempDir(), "chartplan-*-claim-*"))
	for _, note := range notes {
		if found, err := os.Lstat(note); err == nil && time.Since(found.ModTime()) > 7*24*time.Hour {
			_ = os.Remove(note)
		}
	}
})

func dropNote(key string) { _ = os.Remove(notePath(key)) }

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
func (p *planning) claim(ctx context.Context, key string, claim any) {
	writePrivate(ctx, p.private, key, claim, p.diagnostics)
	if arguments := argumentsOfApply(); arguments != nil && arguments[0] == "apply" {
		leaveNote(key, claim)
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

// overdueUninstall is what the first plan of this run claimed of an uninstall that has not been asked for, or nil.
func (p *planning) overdueUninstall() (claimed *uninstall) {
	key := p.uninstallKey(p.arguments)
	readClaim(key, &claimed)
	dropNote(key)
	return claimed
}

package provider

// What the first plan claimed, for a repetition that the protocol tells nothing. Terraform 1.16's planned private data
// can take the place of this file.
//
// A create has no refresh, so it reads the chart that was reviewed from the saved plan.
//
// Under create_before_destroy, the last plan of a replacement comes before Delete, so Delete cannot hand it what the
// first plan claimed of the uninstall. It must repeat that claim all the same, and leave the refusal to Create: after an
// error in that plan, its own or ours, Terraform keeps the old release only as a deposed object, which a later apply
// destroys. So that claim is read from the saved plan too, or from a note that an apply without one leaves itself.

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
)

// These name a claim in the planned private state, so that it can be found among those of all resources.

func (r *releaseResource) uninstallKey(arguments object) string {
	return "claim-" + digestOf(r.clusterName(), idOf(arguments))
}

func chartKey(arguments object) string {
	return "claim-" + digestOf(idOf(arguments), sourceDigest(arguments, arguments.text("version")))
}

func notePath(key string) string {
	return filepath.Join(os.TempDir(), "chartplan-"+runOfTerraform()+"-"+key)
}

// leaveNote may fail, as only create_before_destroy needs the note. A claim is masked, as the plan that prints it is.
func leaveNote(key string, claim *uninstall) {
	if argumentsOfApply() == nil {
		return
	}
	takeNote(key) // `terraform test` makes many plans
	if note, err := os.OpenFile(notePath(key), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_ = json.NewEncoder(note).Encode(claim)
		_ = note.Close()
	}
}

func takeNote(key string) []byte {
	claim, _ := os.ReadFile(notePath(key))
	_ = os.Remove(notePath(key))
	return claim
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

// readSavedClaim leaves `into` as it is if there is none.
func readSavedClaim(key string, into any) { _ = json.Unmarshal(savedClaims()[key], into) }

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
	if readSavedClaim(key, &claimed); claimed == nil {
		_ = json.Unmarshal(takeNote(key), &claimed)
	}
	return claimed
}

// What genCA and its kin return: a certificate and its private key, both as PEM text and nothing more, so that a
// release can remember them.
#pragma once

#include "core/value/go_type.h"

namespace chartplan::functions {

extern const GoType certificate_type;

// A GoObject with the fields Cert and Key.
Value make_certificate(Value certificate, Value key);

}  // namespace chartplan::functions

// RUN: planted-opt %s -verify-roundtrip
"planted.label"() {text = ""} : () -> ()

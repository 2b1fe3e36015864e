// What `conform` found, as files, for people and for machines.
#pragma once

#include "fuzz/conform/Conform.h"

namespace lockstep::conform {

/// Writes each difference's file into `folder`, and sets its path.
llvm::Error saveFiles(Subject &subject, llvm::StringRef folder);

void printSubject(const Subject &subject, llvm::raw_ostream &out);

/// The document that `--json` writes.
llvm::json::Object toDocument(llvm::ArrayRef<Subject> subjects);

} // namespace lockstep::conform

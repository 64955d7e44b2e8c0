// Valid IR through the pipeline on its RUN line. Both are mutated.

#include "mlirfuzz/Engine/Target.h"

mlirfuzz::Target mlirfuzz::harnessTarget() {
  return {"passes",
          Format::Text,
          std::nullopt,
          /*testsPasses=*/true,
          makeIRAndPipelineMutator,
          {"ir"}};
}

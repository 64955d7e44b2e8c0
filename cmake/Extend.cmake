# For extend.sh: builds the archives of LIBRARIES in the cache. Writes what links
# them to OUT/overlay.rsp, and their sources to OUT/sources.txt.
cmake_minimum_required(VERSION 4.4)

file(REAL_PATH ${CMAKE_CURRENT_LIST_DIR} here)
file(REAL_PATH ${here}/../source MLIRFUZZ_LLVM_SOURCE)
include(${here}/settings.cmake)
include(${here}/places.cmake OPTIONAL)
include(${here}/Plan.cmake)

mlirfuzz_index_libraries(libraries)
string(REPLACE "," "|" names ${LIBRARIES})
list(FILTER libraries INCLUDE REGEX ":(${names})$")
mlirfuzz_plan_overlay("${libraries}" ${OUT})
execute_process(COMMAND ${build_overlay} COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "${MLIRFUZZ_LLVM_SOURCE}/" "" sources "${instrumented_sources}")
list(JOIN sources "\n" sources)
file(WRITE ${OUT}/sources.txt "${sources}\n")

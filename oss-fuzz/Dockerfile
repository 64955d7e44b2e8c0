FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y ninja-build spirv-headers spirv-tools wabt zip
RUN pip3 install 'cmake>=4.4'
ARG LLVM_BRANCH=llvmorg-22.1.8
RUN git clone --depth 1 --branch $LLVM_BRANCH https://github.com/llvm/llvm-project $SRC/llvm-project
# Whoever submits the project gives this the value of main_repo.
ARG MAIN_REPO
RUN git clone --depth 1 "${MAIN_REPO:?}" $SRC/mlirfuzz && cp $SRC/mlirfuzz/oss-fuzz/build.sh $SRC/
WORKDIR $SRC/mlirfuzz

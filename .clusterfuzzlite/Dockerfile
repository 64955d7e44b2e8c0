FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y ninja-build spirv-headers spirv-tools wabt zip
RUN pip3 install 'cmake>=4.4'
ARG LLVM_BRANCH=llvmorg-22.1.8
RUN git clone --depth 1 --branch $LLVM_BRANCH https://github.com/llvm/llvm-project $SRC/llvm-project
COPY . $SRC/mlirfuzz
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/mlirfuzz

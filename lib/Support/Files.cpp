#include "mlirfuzz/Support/Files.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <unistd.h>

namespace fs = llvm::sys::fs;

namespace mlirfuzz {

std::string joinPath(const Twine &a, const Twine &b, const Twine &c) {
  llvm::SmallString<128> path;
  llvm::sys::path::append(path, a, b);
  if (!c.isTriviallyEmpty())
    llvm::sys::path::append(path, c);
  return std::string(path);
}

Expected<std::string> readFile(const Twine &path) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer)
    return llvm::createFileError(path, buffer.getError());
  return (*buffer)->getBuffer().str();
}

Expected<llvm::json::Value> readJSON(const Twine &path) {
  Expected<std::string> text = readFile(path);
  if (!text)
    return text.takeError();
  Expected<llvm::json::Value> value = llvm::json::parse(*text);
  if (!value)
    return llvm::createFileError(path, value.takeError());
  return value;
}

Error writeFile(const Twine &path, StringRef contents) {
  // llvm::writeToOutput() would abort on a full disk, and its temporary file
  // is visible to those who list the folder.
  std::string target = path.str();
  llvm::SmallString<128> temporary(llvm::sys::path::parent_path(target));
  llvm::sys::path::append(temporary, ".writing-" + Twine(getpid()));
  std::error_code code;
  llvm::raw_fd_ostream stream(temporary, code);
  if (!code) {
    stream << contents;
    stream.close();
    code = stream.error();
    stream.clear_error();
  }
  if (!code)
    code = fs::rename(temporary, target);
  if (!code)
    return Error::success();
  std::ignore = fs::remove(temporary);
  return llvm::createFileError(target, code);
}

Error writeJSON(const Twine &path, const llvm::json::Value &value) {
  return writeFile(path, llvm::formatv("{0:2}\n", value).str());
}

Expected<fs::mapped_file_region> mapFile(const Twine &path, size_t size) {
  // With all of its bytes written, a full disk cannot fail a later change.
  if (uint64_t old = 0; fs::file_size(path, old) || old != size)
    if (Error error = writeFile(path, std::string(size, '\0')))
      return error;
  Expected<fs::file_t> file =
      fs::openNativeFileForReadWrite(path, fs::CD_OpenExisting, fs::OF_None);
  if (!file)
    return llvm::createFileError(path, file.takeError());
  std::error_code code;
  fs::mapped_file_region region(*file, fs::mapped_file_region::readwrite, size,
                                0, code);
  std::ignore = fs::closeFile(*file);
  if (code)
    return llvm::createFileError(path, code);
  return region;
}

Error makeFolder(const Twine &path) {
  if (std::error_code code = fs::create_directories(
          path, /*IgnoreExisting=*/true, fs::perms::all_all))
    return llvm::createFileError(path, code);
  return Error::success();
}

static bool isHidden(StringRef path) {
  return llvm::sys::path::filename(path).starts_with(".");
}

std::vector<std::string> listFolder(const Twine &path) {
  std::vector<std::string> entries;
  std::error_code code;
  for (fs::directory_iterator it(path, code), end; it != end && !code;
       it.increment(code))
    if (!isHidden(it->path()))
      entries.push_back(it->path());
  llvm::sort(entries);
  return entries;
}

Expected<std::vector<std::string>> listFiles(StringRef path) {
  if (!fs::is_directory(path)) {
    if (std::error_code code = fs::access(path, fs::AccessMode::Exist))
      return llvm::createFileError(path, code);
    return std::vector<std::string>{path.str()};
  }
  std::vector<std::string> files;
  std::error_code code;
  for (fs::recursive_directory_iterator it(path, code, false), end;
       it != end && !code; it.increment(code)) {
    if (isHidden(it->path()))
      it.no_push();
    else if (it->type() != fs::file_type::directory_file)
      files.push_back(it->path());
  }
  if (code)
    return llvm::createFileError(path, code);
  llvm::sort(files);
  return files;
}

std::string programPath() { return fs::getMainExecutable(nullptr, nullptr); }

std::string installedPath(const Twine &relative) {
  using llvm::sys::path::parent_path;
  static const std::string folder = parent_path(programPath()).str();
  static const bool isFlat = fs::exists(joinPath(folder, "share/mlirfuzz"));
  return joinPath(isFlat ? StringRef(folder) : parent_path(folder), relative);
}

StringRef stockOptPath() {
  static const std::string text =
      exitOnError(readFile(installedPath("share/mlirfuzz/opt.txt")));
  return StringRef(text).rtrim('\n');
}

ScratchFolder::ScratchFolder() {
  llvm::SmallString<128> path;
  if (std::error_code code = fs::createUniqueDirectory("mlirfuzz", path))
    llvm::reportFatalUsageError(
        "cannot make a temporary folder (set TMPDIR): " +
        Twine(code.message()));
  root = std::string(path);
}

ScratchFolder::~ScratchFolder() { std::ignore = fs::remove_directories(root); }

Expected<FileLock> FileLock::acquire(const Twine &path, bool wait) {
  int descriptor = -1;
  if (std::error_code code =
          fs::openFileForWrite(path, descriptor, fs::CD_OpenAlways))
    return llvm::createFileError(path, code);
  FileLock lock(descriptor);
  if (std::error_code code =
          wait ? fs::lockFile(descriptor) : fs::tryLockFile(descriptor))
    return llvm::createFileError(path, code);
  return lock;
}

FileLock::~FileLock() {
  if (descriptor >= 0)
    close(descriptor);
}

} // namespace mlirfuzz

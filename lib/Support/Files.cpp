#include "mlirfuzz/Support/Files.h"

#include "mlirfuzz/Support/Text.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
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

/// LLVM's parser would overflow the stack on a file of brackets.
static bool isNestedTooDeeply(StringRef json) {
  constexpr int limit = 100;
  int depth = 0;
  bool inString = false;
  for (size_t at = 0; at < json.size() && depth <= limit; ++at) {
    char c = json[at];
    at += c == '\\';
    inString ^= c == '"';
    if (!inString)
      depth += (c == '[' || c == '{') - (c == ']' || c == '}');
  }
  return depth > limit;
}

Expected<llvm::json::Value> readJSON(const Twine &path) {
  Expected<std::string> text = readFile(path);
  if (!text)
    return text.takeError();
  Expected<llvm::json::Value> value =
      text->empty()              ? createStringError("the file is empty")
      : isNestedTooDeeply(*text) ? createStringError("nested too deeply")
                                 : llvm::json::parse(*text);
  if (!value)
    return llvm::createFileError(path, value.takeError());
  return value;
}

/// Calls `sync` on the file or folder `path`.
static std::error_code syncPath(const Twine &path, int (*sync)(int) = fsync) {
  int descriptor = open(path.str().c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return llvm::errnoAsErrorCode();
  // Some file systems have no way to sync a folder.
  std::error_code code = sync(descriptor) && errno != EINVAL
                             ? llvm::errnoAsErrorCode()
                             : std::error_code();
  close(descriptor);
  return code;
}

static std::error_code syncNameOf(const Twine &path) {
  std::string name = path.str();
  StringRef folder = llvm::sys::path::parent_path(StringRef(name).rtrim('/'));
  return syncPath(folder.empty() ? "." : folder);
}

static Error errorAbout(const Twine &path, std::error_code code) {
  return code ? llvm::createFileError(path, code) : Error::success();
}

Error moveFile(const Twine &from, const Twine &to) {
  std::error_code code = fs::rename(from, to);
  return errorAbout(to, code ? code : syncNameOf(to));
}

Error syncAll(const Twine &folder) {
  return errorAbout(folder, syncPath(folder, syncfs));
}

Error writeFile(const Twine &path, StringRef contents, Durability durability) {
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
  bool isSynced = durability == Durability::Synced;
  if (!code && isSynced)
    code = syncPath(temporary);
  if (!code)
    code = fs::rename(temporary, target);
  if (!code && isSynced)
    code = syncNameOf(target);
  if (code)
    std::ignore = fs::remove(temporary);
  return errorAbout(target, code);
}

Error writeJSON(const Twine &path, const llvm::json::Value &value,
                Durability durability) {
  return writeFile(path, llvm::formatv("{0:2}\n", value).str(), durability);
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
  std::string name = path.str();
  if (fs::is_directory(name))
    return Error::success();
  if (StringRef parent = llvm::sys::path::parent_path(name); !parent.empty())
    if (Error error = makeFolder(parent))
      return error;
  std::error_code code =
      fs::create_directory(name, /*IgnoreExisting=*/true, fs::perms::all_all);
  return errorAbout(name, code ? code : syncNameOf(name));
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

Expected<std::vector<std::string>> listFiles(StringRef path, Hidden hidden) {
  if (!fs::is_directory(path)) {
    if (std::error_code code = fs::access(path, fs::AccessMode::Exist))
      return llvm::createFileError(path, code);
    return std::vector<std::string>{path.str()};
  }
  std::vector<std::string> files;
  std::error_code code;
  for (fs::recursive_directory_iterator it(path, code, false), end;
       it != end && !code; it.increment(code)) {
    bool hides = isHidden(it->path());
    if (hides)
      it.no_push();
    if (hides ? hidden == Hidden::List
              : it->type() != fs::file_type::directory_file)
      files.push_back(it->path());
  }
  if (code)
    return llvm::createFileError(path, code);
  llvm::sort(files);
  return files;
}

void reportDamage(Error problem, const Twine &remedy) {
  static llvm::StringSet<> reported;
  std::string text = printable(toString(std::move(problem)));
  if (reported.insert(text).second)
    llvm::errs() << "warning: " + text + "; " + remedy.str() + "\n";
}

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

#include "mlirfuzz/Intake/Script.h"

#include "mlirfuzz/Intake/LitTest.h"
#include "mlirfuzz/Support/Text.h"

#include "mlir/Support/ToolUtilities.h"
#include "llvm/Support/Path.h"

#include <deque>

namespace mlirfuzz {

static constexpr size_t kMaxCopiedBytes = size_t(64) << 20;

static bool isOneOf(StringRef name, StringRef list) {
  return llvm::is_contained(llvm::split(list, ' '), name);
}

/// These run no code of MLIR's.
static constexpr llvm::StringLiteral kBystanders =
    "FileCheck filecheck count diff cmp grep egrep sed awk tr sort uniq wc "
    "head tail less more xxd od file ls cd pwd rm mkdir touch chmod set export "
    "true false test which git cmake ninja make uname ulimit spirv-val";

/// What these write holds the same as what they read, as far as MLIR's reader
/// of that format cares.
static constexpr llvm::StringLiteral kConverters =
    "cat yaml2obj llvm-as llvm-dis spirv-as spirv-dis wat2wasm wasm2wat";

namespace {
/// What a pipe or a file holds: the output of `chain`'s steps, if it has any.
struct Stream {
  Chain chain;
  /// Whether a call has made it, and no later call has gone on from it.
  bool isLast = false;
};

class Follower {
public:
  explicit Follower(StringRef self) : self(self) {}
  Error follow(const ShellPipe &pipe);
  Script finish() &&;

private:
  Stream *run(ArrayRef<std::string> words, Stream *input);
  Stream *runTool(ToolCall::Tool tool, ArrayRef<std::string> arguments,
                  Stream *input);
  Stream *runOther(StringRef program, ArrayRef<std::string> arguments,
                   Stream *input);
  Stream *add(Chain chain);
  Stream *find(StringRef file) const;
  Stream *open(StringRef file);
  /// Returns what is left for standard output.
  Stream *save(Stream *stream, StringRef file, bool appends = false);

  StringRef self;
  std::deque<Stream> streams;
  llvm::StringMap<Stream *> files;
  std::vector<LeftOut> leftOut;
  size_t copiedBytes = 0;
};
} // namespace

Stream *Follower::add(Chain chain) {
  copiedBytes += chain.text ? chain.text->size() : 0;
  for (const Step &step : chain.steps)
    copiedBytes += sizeof(PassStep) * (1 + step.pipeline.steps.size());
  return &streams.emplace_back(Stream{std::move(chain)});
}

/// Scripts change folders, so a file is also known by its name alone.
Stream *Follower::find(StringRef file) const {
  Stream *stream = files.lookup(file);
  return stream ? stream : files.lookup(llvm::sys::path::filename(file));
}

Stream *Follower::open(StringRef file) {
  Stream *stream = find(file);
  return stream ? stream : add({std::nullopt, file.str()});
}

Stream *Follower::save(Stream *stream, StringRef file, bool appends) {
  if (file.empty() || file == "-" || file == "/dev/stdout")
    return stream;
  if (Stream *start = appends ? find(file) : nullptr) {
    Chain both{start->chain.text.value_or("") +
               stream->chain.text.value_or("")};
    for (const Stream *part : {start, stream})
      if (!part->chain.text || !part->chain.steps.empty())
        both.problem = file.str() + " is put together from several outputs";
    stream = add(std::move(both));
  }
  files[file] = files[llvm::sys::path::filename(file)] = stream;
  return add({""});
}

Stream *Follower::runTool(ToolCall::Tool tool, ArrayRef<std::string> arguments,
                          Stream *input) {
  Call call = readCall(tool, arguments);
  if (!call.input.empty() && call.input != "/dev/stdin")
    input = open(call.input);
  Chain chain = input->chain;
  if (chain.steps.empty())
    chain.splitMarker = call.splitMarker;
  if (chain.problem.empty())
    chain.problem = call.problem;
  llvm::append_range(chain.steps, call.steps);
  // The calls before one that cannot be run are still a chain.
  if (chain.problem.empty())
    input->isLast = false;
  else
    chain.steps.clear();
  Stream *output = add(std::move(chain));
  output->isLast = true;
  return save(output, call.output);
}

Stream *Follower::runOther(StringRef program, ArrayRef<std::string> arguments,
                           Stream *input) {
  StringRef output;
  SmallVector<StringRef> operands;
  std::vector<std::string> words = joinValuesToFlags(arguments);
  for (StringRef word : words)
    if (word.consume_front("-o="))
      output = word;
    else if (!word.starts_with("-"))
      operands.push_back(word);

  if (program == "echo" || program == "printf") {
    std::string text = llvm::join(operands, " ") + "\n";
    if (program == "printf" || llvm::is_contained(words, "-e"))
      text = replaceAll(replaceAll(text, "\\n", "\n"), "%%", "%");
    return add({text});
  }
  if (isOneOf(program, kConverters) && operands.size() <= 1)
    return save(operands.empty() ? input : open(operands[0]), output);
  if (program == "tee" && operands.size() == 1) {
    save(input, operands[0]);
    return input;
  }
  if (isOneOf(program, "cp mv") && operands.size() == 2)
    return save(open(operands[0]), operands[1]);
  if (program == "split-file" && operands.size() == 2 && operands[0] == "%s") {
    for (auto [name, text] : splitIntoFiles(self))
      if (copiedBytes <= kMaxCopiedBytes)
        save(add({text.str()}), (operands[1] + "/" + name).str());
    return add({""});
  }

  bool isBystander = isOneOf(program, kBystanders);
  for (StringRef operand : operands)
    if (Stream *stream = find(operand); stream && !stream->chain.steps.empty())
      input = stream;
  (input->chain.steps.empty() ? leftOut : input->chain.steps.back().leftOut)
      .push_back({program.str(),
                  isBystander ? "it runs no code of MLIR's"
                              : "mlirfuzz does not run this program",
                  !isBystander});
  Chain unknown;
  unknown.problem = ("the input is made by '" + program +
                     "', and mlirfuzz does not run this program")
                        .str();
  if (program == "sed" && llvm::is_contained(words, "-i") && !operands.empty())
    output = operands.back();
  return save(add(std::move(unknown)), output);
}

/// Whether the call only asks the tool about itself.
static bool isQuery(ArrayRef<std::string> arguments) {
  return llvm::any_of(arguments, [](StringRef word) {
    return word.starts_with("-") &&
           isOneOf(word.ltrim('-'),
                   "version h help help-hidden show-dialects list-passes");
  });
}

Stream *Follower::run(ArrayRef<std::string> words, Stream *input) {
  words = words.drop_while([](StringRef word) {
    return isOneOf(word, "not --crash env time ! do then else {") ||
           (word.contains('=') && !word.starts_with("-"));
  });
  if (words.empty())
    return input;
  std::string program = programName(words.front());
  // A debugger or a time limit may come before the tool.
  if (!isOneOf(program, kBystanders) && !isOneOf(program, "echo printf cat"))
    for (size_t index = 0; index < words.size(); ++index)
      if (std::optional<ToolCall::Tool> tool = toolNamed(words[index])) {
        if (!isQuery(words.drop_front(index + 1)))
          return runTool(*tool, words.drop_front(index + 1), input);
        leftOut.push_back({llvm::join(words.drop_front(index), " "),
                           "it only asks the tool about itself"});
        return add({""});
      }
  return runOther(program, words.drop_front(), input);
}

Error Follower::follow(const ShellPipe &pipe) {
  Stream *stream = open("");
  for (const ShellCommand &command : pipe) {
    if (command.inputText)
      stream = add({command.inputText});
    else if (!command.inputFile.empty())
      stream = open(command.inputFile);
    stream =
        save(run(command.words, stream), command.outputFile, command.appends);
    if (copiedBytes > kMaxCopiedBytes)
      return createStringError("refused: its commands pass on more than " +
                               Twine(kMaxCopiedBytes >> 20) + " MiB");
  }
  return Error::success();
}

/// Whether the two run the same, whatever they leave out.
static bool isSame(const Chain &a, const Chain &b) {
  return std::tie(a.file, a.splitMarker, a.problem, a.text) ==
             std::tie(b.file, b.splitMarker, b.problem, b.text) &&
         llvm::equal(a.steps, b.steps, [](const Step &x, const Step &y) {
           return x.format == y.format && x.pipeline.str() == y.pipeline.str();
         });
}

Script Follower::finish() && {
  Script script{{}, std::move(leftOut)};
  for (Stream &stream : streams) {
    // A program may read an output after a later call has gone on from it.
    if (!stream.isLast) {
      if (!stream.chain.steps.empty())
        llvm::append_range(script.leftOut, stream.chain.steps.back().leftOut);
      continue;
    }
    auto same = llvm::find_if(script.chains, [&](const Chain &chain) {
      return isSame(chain, stream.chain);
    });
    if (same == script.chains.end())
      script.chains.push_back(std::move(stream.chain));
    else
      for (auto [kept, step] : llvm::zip(same->steps, stream.chain.steps))
        llvm::append_range(kept.leftOut, step.leftOut);
  }
  llvm::erase_if(script.leftOut, [&](const LeftOut &item) {
    return llvm::any_of(script.chains, [&](const Chain &chain) {
      return llvm::any_of(chain.steps, [&](const Step &step) {
        return llvm::is_contained(step.leftOut, item);
      });
    });
  });
  return script;
}

Expected<Script> Script::follow(ArrayRef<ShellPipe> pipes, StringRef self) {
  size_t calls = 0;
  for (const ShellPipe &pipe : pipes)
    calls += pipe.size();
  if (calls > kMaxCallsInScript)
    return createStringError("refused: it has more than " +
                             Twine(kMaxCallsInScript) + " commands");
  Follower follower(self);
  for (const ShellPipe &pipe : pipes)
    if (Error error = follower.follow(pipe))
      return error;
  return std::move(follower).finish();
}

std::string splitMarkerOf(ArrayRef<Chain> chains) {
  for (const Chain &chain : chains)
    if (!chain.splitMarker.empty())
      return chain.splitMarker;
  return llvm::all_of(chains, [](auto &chain) { return chain.steps.empty(); })
             ? mlir::kDefaultSplitMarker
             : "";
}

std::vector<StringRef> splitInput(StringRef text, StringRef marker) {
  if (marker.empty())
    return {text};
  SmallVector<StringRef> chunks;
  text.split(chunks, marker);
  return {chunks.begin(), chunks.end()};
}

} // namespace mlirfuzz

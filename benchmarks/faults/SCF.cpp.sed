# llvm#132865: the parser of scf.forall takes any terminator for its own.
/ForallOp::ensureTerminator(\*region/a\
  if (cast<InParallelOp>(region->front().back()).getRegion().empty()) return failure();

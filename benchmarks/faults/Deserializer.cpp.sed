# llvm#163099: a block of a construct is erased although it still has uses.
s/if (!block->use_empty())$/if (false)/

"""The methods of Purpura, Cardie and Simons (2008), as published. See docs/paper.md."""

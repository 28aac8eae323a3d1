"""What the pages and the games' forms share: a browser's visit, move buttons, components and markup."""
